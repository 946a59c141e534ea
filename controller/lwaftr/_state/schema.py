"""The tables of the SQLite store, by the format that brought them."""

FORMAT_VERSION = 3
APPLICATION = int.from_bytes(b"lw46")
# A store whose id is below this ends with its process, and so has nothing to lose.
LASTING = 1 << 24
NEW_IDENTITY = f"random() & 0xffffffffff | {LASTING}"

FORMATS = {
    1: (
        "CREATE TABLE filters (slot TEXT PRIMARY KEY, in_force TEXT, in_file TEXT)",
        "CREATE TABLE file_bindings (packed BLOB)",
        "INSERT INTO file_bindings VALUES (NULL)",
        f"PRAGMA application_id = {APPLICATION}",
    ),
    2: (
        "CREATE TABLE store (id INT, file_digest TEXT)",
        f"INSERT INTO store VALUES ({NEW_IDENTITY}, '')",
        "CREATE TABLE revisions "
        "(number INTEGER PRIMARY KEY, stamp INT, clock INT, time INT, rfc_port_exclusion INT)",
        "CREATE INDEX revisions_by_time ON revisions (time)",
        "CREATE TABLE changes "
        "(revision INT, ipv4 INT, removed BLOB, added BLOB, PRIMARY KEY (revision, ipv4))",
        "CREATE INDEX changes_by_address ON changes (ipv4)",
        "CREATE TABLE softwires (ipv4 INTEGER PRIMARY KEY, packed BLOB)",
    ),
    3: (
        "ALTER TABLE store ADD file_port_exclusion INT",
        "ALTER TABLE store ADD is_shared INT DEFAULT 0",
        "ALTER TABLE revisions ADD author TEXT DEFAULT ''",
        "ALTER TABLE revisions ADD action TEXT DEFAULT ''",
        "CREATE TABLE edits (revision INT, kind TEXT, key TEXT, before BLOB, after BLOB)",
        "CREATE INDEX edits_by_revision ON edits (revision)",
        "CREATE INDEX edits_by_key ON edits (kind, key)",
        "CREATE TABLE records (kind TEXT, key TEXT, value BLOB, PRIMARY KEY (kind, key))",
        "CREATE TABLE file_filters (slot TEXT PRIMARY KEY, text TEXT)",
        "CREATE TABLE b4_index (bucket INT, revision INT, pairs BLOB)",
        "CREATE INDEX b4_index_by_bucket ON b4_index (bucket)",
    ),
}
