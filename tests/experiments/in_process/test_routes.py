from reports import mazes


def test_a_route_through_all_goals_is_judged_and_drawn(sweep, tmp_path):
    (tmp_path / "food.lay").write_text("%%%%%%%\n%.P  .%\n% %%% %\n%.    %\n%%%%%%%\n")
    done = sweep(f"problem=grid problem.file='{(tmp_path / 'food.lay').as_posix()}' strategy=astar")
    assert [(row["cost"], row["optimal_cost"], row["optimal_source"]) for row in done.rows] == [(9, 9, "Held-Karp")]
    assert done["consistent"].verdict == "proved"
    (route,) = [found["route"] for job, found in done.evidence.studies if job.kind == "route"]
    assert route["visits"] == [[1, 1], [1, 3], [5, 1]]
    shapes = mazes.route(**route).shapes
    assert [shape.text for shape in shapes if shape.text] == ["1", "2", "3", "S"]
    assert [len(shape.points) for shape in shapes if shape.kind == "line"] == [2 * 9]
