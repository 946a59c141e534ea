/* Sends the frame on stdin out of an interface as fast as one core can, a number of times. */
#include <err.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BATCH = 64 };

int main(int argc, char **argv)
{
    char bytes[2048];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (argc != 3 || size <= 0)
        errx(2, "usage: INTERFACE COUNT < FRAME");
    struct sockaddr_ll address = {.sll_family = AF_PACKET, .sll_ifindex = if_nametoindex(argv[1])};
    struct iovec frame = {bytes, size};
    struct mmsghdr messages[BATCH];
    for (unsigned i = 0; i < BATCH; i++)
        messages[i].msg_hdr = (struct msghdr){.msg_iov = &frame, .msg_iovlen = 1};
    int fd = socket(AF_PACKET, SOCK_RAW, 0);
    if (bind(fd, (struct sockaddr *)&address, sizeof address))
        err(1, "cannot open a packet socket");
    setsockopt(fd, SOL_PACKET, PACKET_QDISC_BYPASS, &(int){1}, sizeof(int));
    for (long left = atol(argv[2]); left > 0; left -= BATCH)
        sendmmsg(fd, messages, BATCH, 0);
}
