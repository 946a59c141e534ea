"""The C of one loop over a burst: its blocks, its variables, and what is worked out before it."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

from p4softswitch._translate.values import Value


@dataclass(eq=False)
class Block:
    """Statements, and then a jump to the first of `following`, or to the second if `test` fails.

    A goal finishes its packet, or an atomic action. A packet that can reach no goal any more is left to the
    general code at once, as it is at the end of a block that nothing follows.
    """

    label: str
    lines: list[str] = field(default_factory=list)
    test: str = ""
    following: "tuple[Block, ...]" = ()
    is_goal: bool = False
    guards_memory: bool = False

    def text(self, useful: "Container[Block]") -> list[str]:
        jumps = " else ".join(
            f"goto {block.label if block in useful else 'rare'};" for block in self.following
        )
        end = f"if ({self.test}) {jumps}" if self.following[1:] else jumps or "goto rare;"
        return [f"{self.label}:;", *self.lines, end]


class Function:
    """The parts of a loop over a burst: what comes before it, and each packet's variables and blocks."""

    def __init__(self) -> None:
        self.prologue: list[str] = []
        self.variables: list[str] = []
        self.blocks: list[Block] = []
        self.most_effects = self.most_late_counts = 0
        # For each bank that it touches, whether nothing needs the result of a store within the burst.
        self.only_stores: dict[str, bool] = {}
        self._shared: dict[str, str] = {}

    def block(self) -> Block:
        self.blocks.append(Block(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def text(self, guessing: bool) -> list[str]:
        """If `guessing`, as suits a prefetch, every test is taken to come out as it must to reach a goal."""
        useful = set[Block]()
        for block in reversed(self.blocks):  # No jump goes back.
            onward = tuple(each for each in block.following if each in useful)
            if block.is_goal or onward:
                useful.add(block)
            if guessing and onward and not (block.guards_memory and block.following[0] in onward):
                block.following = onward
        return [line for block in self.blocks if block in useful for line in block.text(useful)]

    def variable(self, c_type: str) -> str:
        name = f"v{len(self.variables)}"
        self.variables.append(f"{c_type} {name} = 0;")
        return name

    def share(self, c_type: str, code: str) -> str:
        return self._once(code, c_type + " {0} = {1};")

    def hoist(self, value: Value) -> Value:
        """Works a steady value out before the loop. The compiler would not, as few packets may need it."""
        return replace(value, code=self.share(value.type, value.code)) if value.steady else value

    def copy_once(self, entry: str, size: int) -> str:
        """The compiler can see that no store to a frame changes a local copy."""
        return self._once(entry, f"u8 {{0}}[{size}]; memcpy({{0}}, {{1}}, {size});", kind="copy")

    def _once(self, code: str, template: str, kind: str = "") -> str:
        if kind + code not in self._shared:
            name = self._shared[kind + code] = f"s{len(self._shared)}"
            self.prologue.append(template.format(name, code))
        return self._shared[kind + code]
