"""Answers from another program, in ../shared. Without that folder, these tests skip."""

import networkx

import clobber
from clobber import Game, Position


def assert_agrees(case, **rules):
    position = Position(case["position"], **rules)
    game, solved = clobber.value(position), clobber.solve(position, moves=True)
    assert game.outcome == solved.outcome == case["outcome"], case
    assert case["value"] is None or game == Game(case["value"]), case
    assert sorted(solved.x_first.winning_moves) == sorted(case["x_winning_moves"]), case
    assert sorted(solved.o_first.winning_moves) == sorted(case["o_winning_moves"]), case
    assert clobber.value(position, impartial=True).nimber == case["nim_value"], case
    return game


def test_clobber(cases):
    for case in cases("clobber"):
        assert assert_agrees(case).atomic_weight == Game(case["atomic_weight"]), case


def test_cannibal(cases):
    for case in cases("cannibal"):
        assert_agrees(case, rules="cannibal")
        solved = clobber.solve(case["position"], rules="cannibal", margin=True)
        for first in ("x_first", "o_first"):
            turn = getattr(solved, first)
            assert {"wins": turn.wins, "margin": turn.margin} == case[first], case


def test_san_jego(cases):
    for case in cases("san-jego"):
        for rules in ("san-jego", "san-jego-strict"):
            solved = clobber.solve(Position(case["position"], rules=rules))
            scores = {"x_first": solved.x_first.score, "o_first": solved.o_first.score}
            assert scores == case[rules], case


def test_graphs(cases):
    for case in cases("graphs"):
        graph = networkx.empty_graph(len(case["stones"]))
        graph.add_edges_from(case["edges"])
        game = clobber.value(Position.from_networkx(graph, case["stones"]))
        assert game.outcome == case["outcome"], case
        assert case["value"] is None or game == Game(case["value"]), case


def test_misere(cases):
    for case in cases("misere"):
        position = Position(case["position"], misere=True)
        solved = clobber.solve(position, moves=True)
        for first in ("x_first", "o_first"):
            turn, expected = getattr(solved, first), case[first]
            assert turn.wins == expected["wins"], case
            assert sorted(turn.winning_moves) == sorted(expected["winning_moves"]), case
        assert solved.outcome == case["outcome"], case
        assert clobber.solve(position, rules="cannibal").outcome == case["cannibal_outcome"], case
        assert clobber.solve(position, impartial=True).outcome == case["impartial_outcome"], case


def test_solitaire(cases):
    for case in cases("solitaire"):
        for rules in ("solitaire", "solitaire-alternating"):
            position = Position(case["position"], rules=rules)
            solved = clobber.solve(position)
            turns = {"x_first": solved.x_first, "o_first": solved.o_first}
            for key, found in ({"free": solved} if rules == "solitaire" else turns).items():
                end = str(position.play(found.line))
                assert found.stones_left == end.count("x") + end.count("o") == case[key], case


def test_reaches(cases):
    for case in cases("reaches"):
        for reach in ("diagonal", "knight", "hex"):
            game = clobber.value(case["position"], reach=reach)
            assert case[reach] is None or game == Game(case[reach]), case
