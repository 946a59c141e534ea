"""Target files, and the device configs that are packed from a Tofino compiler's output folder."""

import json
import struct

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from lwaftr._domain import InputError, Tofino
from lwaftr._formats import load_target
from lwaftr._tables import load_pipeline

TNA = """
architecture = "tna"
chip = "tofino2"
server = "stratum"
p4info = "lwaftr.p4info.txtpb"
device_config = "output"
[ports]
ipv4 = 8
ipv6 = 16
cpu = 0
recirculation = 6
[sizes]
softwires = 1024
addresses = 1024
br_addresses = 16
ipv4_filter_rows = 16
ipv6_filter_rows = 16
[limits]
max_frame = 9216
frame_length = false
punt_rate = 100
"""
# Arbitrary bytes, long enough for lengths of one, two and three varint bytes.
BINARY, CONTEXT, BFRT = bytes(range(256)) * 300, b"c" * 128, b"b" * 127


def write_target(folder, old="", new=""):
    assert old in TNA
    (folder / "target.toml").write_text(TNA.replace(old, new))
    (folder / "lwaftr.p4info.txtpb").write_text('pkg_info { arch: "tna" }')
    return str(folder)


@pytest.fixture
def output(tmp_path):
    folder = tmp_path / "output"
    (folder / "pipe").mkdir(parents=True)
    manifest = {"programs": [{"pipes": [{"pipe_id": 0, "pipe_name": "pipe"}]}]}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    (folder / "bfrt.json").write_bytes(BFRT)
    (folder / "pipe/context.json").write_bytes(CONTEXT)
    (folder / "pipe/tofino2.bin").write_bytes(BINARY)
    return folder


@pytest.mark.parametrize(("server", "expected"), [("stratum", (1, True)), ("open-p4studio", (0, False))])
def test_a_file_that_gives_no_limit_of_its_server_gets_them_all(tmp_path, server, expected):
    target = load_target(write_target(tmp_path, "stratum", server))
    assert (target.device_id, target.limits.readable_meters, target.limits.cpu_frame) == (*expected, 2048)


def stratum_message():
    """The names, numbers and types of the fields of Stratum's BfPipelineConfig."""
    kinds = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="bf.proto", syntax="proto3")
    profile, config = file.message_type.add(name="Profile"), file.message_type.add(name="Config")
    profile.field.add(name="profile_name", number=1, type=kinds.TYPE_STRING)
    profile.field.add(name="context", number=2, type=kinds.TYPE_BYTES)
    profile.field.add(name="binary", number=3, type=kinds.TYPE_BYTES)
    profile.field.add(name="pipe_scope", number=4, type=kinds.TYPE_UINT32, label=kinds.LABEL_REPEATED)
    config.field.add(name="p4_name", number=1, type=kinds.TYPE_STRING)
    config.field.add(name="bfruntime_info", number=2, type=kinds.TYPE_BYTES)
    config.field.add(name="profiles", number=3, type_name=".Profile", label=kinds.LABEL_REPEATED)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Config"))


def test_stratum_gets_what_protobuf_would_write(tmp_path, output):
    profile = {"profile_name": "pipe", "context": CONTEXT, "binary": BINARY, "pipe_scope": [0, 1, 2, 3]}
    expected = stratum_message()(p4_name="lwaftr", bfruntime_info=BFRT, profiles=[profile])
    assert load_pipeline(load_target(write_target(tmp_path))).device_config == expected.SerializeToString()


def test_open_p4studio_gets_three_parts_and_an_empty_fourth(tmp_path, output):
    rest = load_pipeline(load_target(write_target(tmp_path, "stratum", "open-p4studio"))).device_config
    # The server first tries to read an older protobuf wrapper, and no protobuf starts with field 0.
    assert rest[0] >> 3 == 0
    parts = []
    while rest:
        (size,) = struct.unpack_from("<i", rest)
        parts.append(rest[4 : 4 + size])
        rest = rest[4 + size :]
    assert parts == [b"lwaftr", BINARY, CONTEXT, b""]


@pytest.mark.parametrize("name", ["manifest.json", "bfrt.json", "pipe/context.json", "pipe/tofino2.bin"])
@pytest.mark.parametrize("emptied", [False, True])
def test_missing_output_says_how_to_make_it(tmp_path, output, name, emptied):
    (output / name).write_bytes(b"") if emptied else (output / name).unlink()
    with pytest.raises(InputError, match=f"{name}: .*make tofino"):
        load_pipeline(load_target(write_target(tmp_path)))


@pytest.mark.parametrize("text", ["{", "[]", '{"programs": [{"pipes": []}]}'])
def test_a_foreign_manifest_is_refused(tmp_path, output, text):
    (output / "manifest.json").write_text(text)
    with pytest.raises(InputError, match="one program with one pipeline"):
        load_pipeline(load_target(write_target(tmp_path)))


def test_a_binary_of_other_sources_is_refused(tmp_path, output):
    (output / "lwaftr.digest").write_text("old\n")
    (tmp_path / "lwaftr.digest").write_text("new\n")
    with pytest.raises(InputError, match=r"other sources.*make tofino"):
        load_pipeline(load_target(write_target(tmp_path)))


def test_a_target_is_found_by_folder_or_file_and_may_be_on_a_stick(tmp_path):
    target = load_target(write_target(tmp_path, "ipv6 = 16", "ipv6 = 8"))
    assert target == load_target(str(tmp_path / "target.toml"))
    assert (target.name, target.tofino) == (tmp_path.name, Tofino("tofino2", "stratum"))


def test_an_unknown_target_lists_the_known_ones():
    with pytest.raises(InputError, match=r"no target 'tofino'.*smartnic, softswitch, tofino1, tofino2"):
        load_target("tofino")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"tna"', '"psa"', "architecture must be v1model or tna or pna, not 'psa'"),
        ('"tna"', '"pna"', "unknown key 'chip'"),
        ('"tofino2"', '["tofino2"]', "chip must be tofino or tofino2"),
        ('"stratum"', '"onos"', "server must be stratum or open-p4studio"),
        ('server = "stratum"', "", "the key 'server' is missing"),
        ('"output"', "3", "device_config must be a path"),
        ("[ports]", 'launcher = "bmv2"\n[ports]', "launcher runs v1model, not tna"),
        ("[ports]", 'launcher = "docker"\n[ports]', "launcher must be softswitch or bmv2"),
        ("[ports]", "[ports", "line 7"),
        ("[ports]", "device_id = true\n[ports]", "device_id must be a whole number"),
        ("punt_rate", "cpu_frame = 1000\npunt_rate", "at least 1536"),
        ("punt_rate", "readable_meters = 0\npunt_rate", "must be true or false"),
        ("[limits]", "[limit]", "the section [limits] is missing"),
        ("cpu = 0", "", "the key 'cpu' is missing from [ports]"),
        ("cpu = 0", "cpu = 0\nusb = 1", "unknown key 'usb' in [ports]"),
        ("cpu = 0", "cpu = true", "cpu in [ports] must be a whole number"),
        ("cpu = 0", "cpu = -1", "cpu in [ports] must be a whole number"),
        ("cpu = 0", "cpu = 512", "own port numbers, below 512"),
        ("cpu = 0", "cpu = 8", "a port of its own"),
        ("softwires = 1024", "softwires = 0", "at least 2"),
        ("br_addresses = 16", "br_addresses = 65537", "at most 65536"),
        ("frame_length = false", "frame_length = 0", "must be true or false"),
        ("frame_length = false", "frame_length = true", "tna does not know a frame's length"),
        pytest.param("cpu = 0", "cpu = " + "[" * 5000, "nested", id="nesting"),
    ],
)
def test_a_bad_target_file_is_refused_with_its_path_and_cause(tmp_path, old, new, message):
    with pytest.raises(InputError) as refusal:
        load_target(write_target(tmp_path, old, new))
    assert str(refusal.value).startswith(str(tmp_path / "target.toml"))
    assert message in str(refusal.value)
