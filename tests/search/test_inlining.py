"""Methods of compiled objects: they share their code where they can, and still see all that they use."""

from typing import NamedTuple

from numba.core import event

from search.compiled import compiled, inline, jit


@inline
def last_of(pair):
    return pair.right


@compiled
class Pair(NamedTuple):
    left: float
    right: float

    def doubled(self):
        return 2 * self.left

    def total(self):
        return self.doubled() + self.right

    def handed_on(self):
        return last_of(self)

    def say(self):
        print(self.left)


def test_a_method_sees_the_fields_of_the_methods_and_functions_that_it_calls():
    assert jit(lambda pair: (pair.total(), pair.handed_on()))(Pair(left=3, right=0.5)) == (6.5, 0.5)


def test_a_method_is_not_compiled_again_for_a_field_that_it_does_not_use():
    doubled = jit(lambda pair: pair.doubled())
    assert doubled(Pair(left=3, right=0.5)) == 6
    with event.install_recorder("numba:compile") as recorder:
        assert doubled(Pair(left=4, right=True)) == 8
    assert {happened.data["dispatcher"].__name__ for _, happened in recorder.buffer} == {"<lambda>"}


def test_a_method_can_print(capfd):
    jit(lambda pair: pair.say())(Pair(left=7, right=0.5))
    assert capfd.readouterr().out == "7\n"
