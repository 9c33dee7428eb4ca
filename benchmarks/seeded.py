"""Seed faults into released JAX packages, one at a time, and count how many jaxlint finds.

The changed text is checked in place of its file, so the packages on disk stay as they are. A fault
is found when the function that holds it gains a finding of the right family under default rules.
"""

import argparse
import ast
import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from corpus import CACHE, table, unpack
from faults import KINDS, Fault, faults_in

import jaxlint


def is_test(path: Path) -> bool:
    """Tests reuse keys and break rules on purpose."""
    return any(
        {"test", "tests", "testing"} & set(part.split("_")) for part in (*path.parts, path.stem)
    )


def sites(folder: Path) -> Iterator[tuple[Path, Fault]]:
    for path in sorted(folder.rglob("*.py")):
        if is_test(path.relative_to(folder)):
            continue
        try:
            source = path.read_text(encoding="utf-8")
            tree = ast.parse(source) if "jax" in source else None
        except (SyntaxError, UnicodeDecodeError):
            continue  # Newer syntax than this Python reads.
        if tree:
            yield from ((path, fault) for fault in faults_in(source, tree))


def findings(source: str, path: Path, fault: Fault) -> Counter[tuple[str, int]]:
    """The findings of the fault's family that point into its function."""
    return Counter(
        (found.code, found.location.row)
        for found in jaxlint.check_source(source, path, isolated=True)
        if found.code.startswith(KINDS[fault.kind])
        and any(
            place.filename == path and place.location.row in fault.function
            for place in (found, *found.related)
        )
    )


def is_found(path: Path, fault: Fault) -> bool:
    source = path.read_text(encoding="utf-8")
    changed = fault.apply(source)
    ast.parse(changed)  # A broken edit must not pass for a miss.
    after = findings(changed, path, fault)
    return bool(after and after - findings(source, path, fault))


def describe(path: Path, fault: Fault) -> str:
    edit = fault.edits[0]
    old = ast.get_source_segment(path.read_text(encoding="utf-8"), edit.node) or ""
    return (
        f"{path.relative_to(CACHE.resolve())}:{edit.node.lineno}: {fault.kind}, {fault.reason}\n"
        f"    - {' '.join(old.split())}\n    + {' '.join(edit.text.split())}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sample", type=int, default=40, help="most faults of each kind")
    parser.add_argument("--seed", type=int, default=0, help="decides which sites are sampled")
    parser.add_argument("--all", action="store_true", help="list the faults that were found too")
    default = Path(__file__).parent / "packages.tsv"
    parser.add_argument("--packages", type=Path, default=default, help="the table of packages")
    options = parser.parse_args()
    if options.sample < 1:
        parser.error("--sample must be at least 1")

    warnings.simplefilter("ignore", SyntaxWarning)
    by_kind = defaultdict(list)
    for package in table(options.packages, "requirement"):
        for path, fault in sites(unpack(package["requirement"]).resolve()):
            by_kind[fault.kind].append((path, fault))

    rows = []
    total: Counter[bool] = Counter()
    for kind in KINDS:
        pool = by_kind[kind]
        sample = random.Random(options.seed).sample(pool, min(options.sample, len(pool)))
        by_reason: dict[str, Counter[bool]] = defaultdict(Counter)
        for path, fault in sorted(sample, key=lambda site: site[0]):
            found = is_found(path, fault)
            by_reason[fault.reason][found] += 1
            if options.all or not found:
                print("found " if found else "missed", describe(path, fault), flush=True)
        count = sum(by_reason.values(), Counter[bool]())
        total += count
        rows.append(f"{kind}: {share(count)}, sampled from {len(pool)} sites")
        rows += [f"    {reason}: {share(part)}" for reason, part in sorted(by_reason.items())]
    print(*rows, f"total: {share(total)}", sep="\n")


def share(count: Counter[bool]) -> str:
    return f"{count[True]} of {count.total()} found ({count[True] / (count.total() or 1):.0%})"


if __name__ == "__main__":
    main()
