// Direct counters and meters, registers, time and cloning. A frame names what to do and brings the operands.
// It leaves for the controller with the results written into it.
#include <core.p4>
#include <v1model.p4>

const bit<9> CPU_PORT = 255;
const bit<8> KEEP = 1;

enum bit<8> operation_t {
    DIRECT = 0, HASHED = 1, MASKED = 2, STEADY = 3, TWO_METERS = 4, TIME = 5, ADD = 6, SWAP = 7, PEEK = 8,
    TRANSFER = 9, CLONE_IN = 10, CLONE_OUT = 11, TRUNCATE = 12, RECIRCULATE = 13, INCREMENT = 14, NOTE = 15
}

// What follows the operation: it is dropped, it becomes rare, or it goes to port 1.
header probe_t {
    operation_t operation; bit<5> pad; bit<1> drop; bit<1> rare; bit<1> to_wire;
    bit<32> key; bit<64> operand; bit<64> result; bit<8> colour;
}
header mark_t { bit<8> value; }
header copy_t { bit<8> instance_type; bit<16> instance; bit<16> length; bit<8> kept; bit<8> lost; bit<16> port; }
struct headers_t { copy_t copy; mark_t mark; probe_t probe; }
struct metadata_t { @field_list(KEEP) bit<8> kept; bit<8> lost; bit<8> colour; }

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    state start { packet.extract(hdr.probe); transition accept; }
}

control Arrive(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    @name(".direct_hits") direct_counter(CounterType.packets_and_bytes) direct_hits;
    @name(".hashed_hits") direct_counter(CounterType.packets_and_bytes) hashed_hits;
    @name(".masked_hits") direct_counter(CounterType.packets_and_bytes) masked_hits;
    @name(".steady_hits") direct_counter(CounterType.packets_and_bytes) steady_hits;
    @name(".direct_limit") direct_meter<bit<8>>(MeterType.bytes) direct_limit;
    @name(".hashed_limit") direct_meter<bit<8>>(MeterType.packets) hashed_limit;
    @name(".masked_limit") direct_meter<bit<8>>(MeterType.packets) masked_limit;
    @name(".limit") meter(4, MeterType.packets) limit;
    @name(".sums") register<bit<64>>(16) sums;
    @name(".wide") register<bit<128>>(65536) wide;
    @name(".narrow") register<bit<5>>(16) narrow;
    @name(".turns") register<bit<32>>(2) turns;
    @name(".notes") register<bit<16>>(200000) notes;
    @name(".many") counter(200000, CounterType.packets_and_bytes) many;

    @name(".direct_answer") action direct_answer(bit<64> result) {
        direct_limit.read(hdr.probe.colour);
        hdr.probe.result = result;
    }
    @name(".hashed_answer") action hashed_answer(bit<64> result) {
        hashed_limit.read(meta.colour);
        hdr.probe.result = result;
    }
    @name(".masked_answer") action masked_answer(bit<64> result) {
        masked_limit.read(hdr.probe.colour);
        hdr.probe.result = result;
    }
    @name(".steady_answer") action steady_answer(bit<64> result) { hdr.probe.result = result; }

    @name(".direct") table direct {
        key = { hdr.probe.key[7:0] : exact @name("key"); }
        actions = { direct_answer; NoAction; }
        counters = direct_hits;
        meters = direct_limit;
    }
    @name(".hashed") table hashed {
        key = { hdr.probe.key : exact @name("key"); }
        actions = { hashed_answer; NoAction; }
        const default_action = NoAction;
        counters = hashed_hits;
        meters = hashed_limit;
        size = 200000;
    }
    @name(".masked") table masked {
        key = { hdr.probe.key : ternary @name("key"); }
        actions = { masked_answer; NoAction; }
        counters = masked_hits;
        meters = masked_limit;
    }
    @name(".steady") table steady {
        key = { standard.ingress_port : exact @name("key"); }
        actions = { steady_answer; NoAction; }
        counters = steady_hits;
    }
    @name(".plain") table plain {
        key = { hdr.probe.key : exact @name("key"); }
        actions = { NoAction; }
    }

    action add() {
        sums.read(hdr.probe.result, hdr.probe.key);
        sums.write(hdr.probe.key, hdr.probe.result + hdr.probe.operand);
    }
    action increment() {
        bit<32> turn = 0;
        turns.read(turn, hdr.probe.key);
        if (hdr.probe.operand == 1) {
            hdr.probe.result = (bit<64>) turn;
        }
        turns.write(hdr.probe.key, turn + 1);
    }
    action swap() {
        bit<128> held = 0;
        wide.read(held, hdr.probe.key);
        if (held[63:0] != hdr.probe.operand) {
            held = held[63:0] ++ hdr.probe.operand;
        }
        wide.write(hdr.probe.key, held);
        narrow.write(hdr.probe.key, hdr.probe.operand[4:0]);
        wide.read(held, hdr.probe.key);
        hdr.probe.result = held[127:64];
    }
    // Moves one from a cell to the next, whose place it learns from a third.
    action transfer() {
        bit<64> from = 0;
        bit<64> to = 0;
        bit<5> step = 0;
        narrow.read(step, 0);
        bit<32> next = (hdr.probe.key + 1 + (bit<32>) step) & 15;
        sums.read(from, hdr.probe.key);
        sums.write(hdr.probe.key, from - 1);
        sums.read(to, next);
        sums.write(next, to + 1);
        hdr.probe.result = to;
    }

    apply {
        standard.egress_spec = CPU_PORT;
        meta.kept = hdr.probe.operand[15:8];
        meta.lost = hdr.probe.operand[15:8];
        if (hdr.probe.operation == operation_t.DIRECT) {
            direct.apply();
        } else if (hdr.probe.operation == operation_t.HASHED || hdr.probe.operation == operation_t.TWO_METERS
                   || hdr.probe.operation == operation_t.RECIRCULATE) {
            meta.colour = 9;
            hashed.apply();
            hdr.probe.colour = meta.colour;
            if (hdr.probe.operation == operation_t.TWO_METERS && meta.colour == 0) {
                limit.execute_meter(hdr.probe.operand[31:0], hdr.probe.result);
            }
        } else if (hdr.probe.operation == operation_t.MASKED) {
            masked.apply();
        } else if (hdr.probe.operation == operation_t.STEADY) {
            steady.apply();
        } else if (hdr.probe.operation == operation_t.TIME) {
            hdr.probe.result = (bit<64>) standard.ingress_global_timestamp;
        } else if (hdr.probe.operation == operation_t.ADD) {
            add();
        } else if (hdr.probe.operation == operation_t.INCREMENT) {
            increment();
        } else if (hdr.probe.operation == operation_t.NOTE) {
            // The softswitch postpones these, since they are large and only rare frames read the register.
            many.count(hdr.probe.key);
            notes.write(hdr.probe.key, hdr.probe.operand[15:0]);
        } else if (hdr.probe.operation == operation_t.SWAP) {
            swap();
        } else if (hdr.probe.operation == operation_t.PEEK) {
            bit<5> small = 0;
            narrow.read(small, hdr.probe.key);
            hdr.probe.colour = (bit<8>) small;
        } else if (hdr.probe.operation == operation_t.TRANSFER) {
            transfer();
        } else if (hdr.probe.operation == operation_t.CLONE_IN) {
            hdr.probe.result = 1;
            clone_preserving_field_list(CloneType.I2E, hdr.probe.key, KEEP);
        } else if (hdr.probe.operation == operation_t.TRUNCATE) {
            truncate(hdr.probe.key);
        } else if (hdr.probe.operation == operation_t.CLONE_OUT) {
            hdr.probe.result = 1;
        } else {
            plain.apply();
        }
        if (hdr.probe.rare == 1) {
            hdr.mark.setValid();
            hdr.mark.value = 0xee;
            if (hdr.probe.operation == operation_t.NOTE) {
                bit<16> before;
                notes.read(before, hdr.probe.key - 1);
                hdr.probe.result = (bit<64>) before;
            }
        }
        if (hdr.probe.to_wire == 1) {
            standard.egress_spec = 1;
        }
        if (hdr.probe.drop == 1 && hdr.probe.operation != operation_t.CLONE_OUT) {
            mark_to_drop(standard);
        }
    }
}

control Depart(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    @name(".copies") counter(1, CounterType.packets_and_bytes) copies;

    apply {
        if (standard.instance_type != 0) {
            copies.count(0);
            hdr.copy.setValid();
            hdr.copy = {standard.instance_type[7:0], standard.egress_rid, standard.packet_length[15:0], meta.kept,
                        meta.lost, (bit<16>) standard.egress_port};
            if (hdr.probe.operand[7:0] != 0) {
                truncate((bit<32>) hdr.probe.operand[7:0]);
            }
        } else if (hdr.probe.operation == operation_t.CLONE_OUT) {
            clone_preserving_field_list(CloneType.E2E, hdr.probe.key, KEEP);
            hdr.probe.colour = 2;
            if (hdr.probe.drop == 1) {
                mark_to_drop(standard);
            }
        } else if (hdr.probe.operation == operation_t.RECIRCULATE) {
            hdr.probe.operation = operation_t.HASHED;
            recirculate_preserving_field_list(KEEP);
        }
    }
}

control NoChecksums(inout headers_t hdr, inout metadata_t meta) { apply {} }
control Deparse(packet_out packet, in headers_t hdr) { apply { packet.emit(hdr); } }

@rare_headers["mark"]
V1Switch(Parse(), NoChecksums(), Arrive(), Depart(), NoChecksums(), Deparse()) main;
