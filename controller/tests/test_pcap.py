import struct

import pytest

from lwaftr._domain import InputError
from lwaftr._packets import captures, read_frames, write_frames

FRAMES = [bytes(range(61)), b"\xff" * 14]


def classic(order="<", magic=0xA1B2C3D4, link=1, missing=0):
    records = (struct.pack(order + "4I", 1, 2, len(f), len(f) + missing) + f for f in FRAMES)
    return struct.pack(order + "IHHiIII", magic, 2, 4, 0, 0, 65535, link) + b"".join(records)


def pcapng(order="<", link=1, missing=0):
    def block(kind, layout, *fields, data=b""):
        body = struct.pack(order + layout, *fields) + data + bytes(-len(data) % 4)
        size = struct.pack(order + "I", len(body) + 12)
        return struct.pack(order + "I", kind) + size + body + size

    first, second = FRAMES
    return (
        block(0x0A0D0D0A, "IHHq", 0x1A2B3C4D, 1, 0, -1)
        + block(1, "HHI", link, 0, 0)
        + block(6, "5I", 0, 0, 0, len(first), len(first) + missing, data=first)
        + block(5, "3I", 0, 0, 0)
        + block(3, "I", len(second), data=second)
    )


def read(folder, data):
    (folder / "in.pcap").write_bytes(data)
    return read_frames(folder / "in.pcap")


@pytest.mark.parametrize("frames", [FRAMES, []])
def test_what_is_written_is_read_back(tmp_path, frames):
    write_frames(tmp_path / "out.pcap", iter(frames))
    assert read_frames(tmp_path / "out.pcap") == frames


@pytest.mark.parametrize("order", "<>")
def test_both_formats_in_both_byte_orders(tmp_path, order):
    for data in (classic(order), classic(order, magic=0xA1B23C4D), pcapng(order)):
        assert read(tmp_path, data) == FRAMES


def test_each_pcapng_section_has_its_own_byte_order(tmp_path):
    assert read(tmp_path, pcapng("<") + pcapng(">")) == FRAMES * 2


@pytest.mark.parametrize("build", [classic, pcapng])
def test_other_links_and_snapped_frames_are_refused(tmp_path, build):
    with pytest.raises(InputError, match=r"in\.pcap: the link type is 113"):
        read(tmp_path, build(link=113))
    with pytest.raises(InputError, match="packet 1 is truncated: 61 of 70 bytes"):
        read(tmp_path, build(missing=9))


@pytest.mark.parametrize(("data", "boundaries"), [(classic(), 2), (pcapng(), 4)], ids=["classic", "pcapng"])
def test_a_cut_anywhere_but_between_records_is_refused(tmp_path, data, boundaries):
    accepted = []
    for size in range(len(data)):
        try:
            accepted.append(read(tmp_path, data[:size]))
        except InputError as error:
            assert error.file == tmp_path / "in.pcap"
    assert len(accepted) == boundaries
    assert all(frames in ([], FRAMES[:1]) for frames in accepted)


def test_files_that_cannot_be_used(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot read the capture: No such file"):
        read_frames(tmp_path / "gone")
    with pytest.raises(InputError, match="cannot write the capture"):
        write_frames(tmp_path, FRAMES)
    with pytest.raises(InputError, match="not a pcap or pcapng file"):
        read(tmp_path, b"some text")
    monkeypatch.setattr(captures, "MAX_FILE_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        read(tmp_path, classic())
