import pytest

from search.paths.problems.tiles.partitions import read

HALVES = ((1, 2, 3, 4), (5, 6, 7, 8))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("heuristic.partition=1,2,3,4/5,6,7,8", [HALVES]),
        ("'heuristic.partition=1 2 3 4/5 6 7 8'", [HALVES]),
        ("heuristic.partition=[1,2,3]", [((1, 2, 3),)]),
        ("heuristic.partition=4-4,[[1,2,3,4],[5,6,7,8]],[[1,2],[3]]", ["4-4", HALVES, ((1, 2), (3,))]),
        ("experiment=halves.yaml", [HALVES]),
    ],
)
def test_commas_between_tiles_do_not_sweep(plan, write, keys, expected):
    write("halves.yaml", "heuristic: {name: pdb, partition: [[1, 2, 3, 4], [5, 6, 7, 8]]}")
    configs = plan(f"instances=1 heuristic=pdb {keys}").configs
    assert [read(config.heuristic_settings["partition"], 9, 3) for config in configs] == expected
