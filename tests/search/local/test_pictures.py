import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from search import TSP, Queens, solve
from search.cities import Cities
from search.local.tracing import maps
from search.local.tracing import recorder as watching


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99)), min_size=1, max_size=12))
def test_cities_without_coordinates_are_laid_out_to_their_distances(points):
    matrix = cdist(points, points)
    places = maps.places(Cities(matrix=matrix))
    drawn = cdist(places, places)
    assert drawn / (drawn.max() or 1) == pytest.approx(matrix / (matrix.max() or 1), abs=1e-3)


def test_north_is_up():
    assert maps.places(Cities([(10, 5), (20, 5)], metric="GEO")) == [[0, 0], [0, maps.SIDE]]


def test_a_trace_ends_with_the_answer():
    result = solve(Queens(8), "annealing", trace=True)
    assert [record["best"] for record in result.trace.records] == result.curve["best"]
    assert result.trace.nodes[-1].look["looks"][1]["columns"] == result.solution


def test_a_large_tour_has_fewer_steps():
    cities = np.random.default_rng(0).random((watching.MAX_MARKS // 20, 2))
    trace = solve(TSP(cities, moves="2-opt"), "annealing", limits={"evaluated": 1000}, trace=True).trace
    assert [record["evaluated"] for record in trace.records][::9] == [1, 1000] and len(trace.steps) == 10
