import pytest

import kokowidgets as kw

GREEDY = '''"""Für Jürgen"""
def bot(view):
    best = None
    for move in view.legal_moves:
        if best is None or view.score_if(move) > view.score_if(best):
            best = move

    return best
'''
FIRST = "def bot(view):\n    return view.legal_moves[0]\n"


def numbered(pattern):
    lines = ("\n" * 4 + GREEDY).splitlines()
    return "\n".join(pattern.format(n, line).rstrip() for n, line in enumerate(lines, 1))


SAVED = {
    "bom": GREEDY.encode("utf-8-sig"),
    "crlf": GREEDY.replace("\n", "\r\n").encode(),
    "doubled cr": GREEDY.replace("\n", "\r\r\n").encode(),
    "old mac": GREEDY.replace("\n", "\r").encode(),
    "notepad": GREEDY.replace("\n", "\r\n").encode("utf-16"),
    "ansi": GREEDY.encode("cp1252"),
    "tabs": GREEDY.replace("    ", "\t").encode(),
    "some tabs": GREEDY.replace("    best = None", "\tbest = None").encode(),
    "no-break spaces": GREEDY.replace(" ", "\u00a0").encode(),
    "curly quotes": GREEDY.replace('"""Für Jürgen"""', "name = „Jürgen“").encode(),
    "blank rows": GREEDY.replace("\n", "\n\n").encode(),
    "indented": GREEDY.replace("\n", "\n  ").replace('"""F', '  """F').encode(),
    "capital": GREEDY.replace("def bot", "def Bot").encode(),
    "magic": ("%%writefile bot.py\n" + GREEDY).encode(),
    "numbers": numbered("{} {}").encode(),
    "numbers with dots": numbered("{}. {}").encode(),
    "numbers with tabs": numbered("{:>6}\t{}").encode(),
    "numbers in a column": numbered("{:<4}{}").encode(),
}


def folder_of(tmp_path, files):
    folder = tmp_path / "Klasse 7ä"
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_all_play_against_all(tmp_path, anywhere):
    folder = folder_of(
        tmp_path, {"ada.py": GREEDY, "=1+1.PY": FIRST, "Ju\u0308r gen.py.txt": FIRST}
    )
    result = kw.tournament(kw.KommtRein, folder, games=11, seed=1)
    assert set(result.ranking) == {"ada", "=1+1", "Jür gen"} and result.ranking[0] == "ada"
    assert [summary.games for summary in result.summary.values()] == [22] * 3
    for a, row in result.cross_table.items():
        assert len(row) == 2
        assert all(rate + result.cross_table[b][a] == pytest.approx(1) for b, rate in row.items())
        assert sum(row.values()) / 2 == pytest.approx(result.summary[a].win_rate)
    assert "ordinary code" in repr(result) and "win rate against" in result._repr_html_()


def test_a_dict_needs_no_files():
    bots = dict.fromkeys("abcde", kw.kokonana.bots.random_bot)
    result = kw.tournament(kw.Kokonana, bots, games=2, seed=1, junior=True)
    assert len({frozenset(game.players) for game in result.games}) == 10
    assert "ordinary code" not in repr(result)


@pytest.mark.parametrize("form", SAVED)
def test_a_file_plays_the_same_however_it_was_saved(form, tmp_path):
    folder = folder_of(tmp_path, {"plain.py": GREEDY, "saved.py": SAVED[form]})
    result = kw.tournament(kw.KommtRein, folder, games=2, seed=1, workers=1)
    assert result.faults == []
    assert result.games[0].replay().history == result.games[1].replay().history


def test_broken_files_are_reported_and_the_rest_play(tmp_path, start_method):
    broken = {
        "colon.py": ("def bot(view)\n    return 1\n".encode("utf-16"), "line 1: def bot(view)"),
        "imports.py": ("import no_such_thing\n", "line 1: import no_such_thing"),
        "empty.py": ("", "defines no bot"),
        "called.py": ("bot = 'spin'", "is no function"),
        "asks.py": ("input()", "input()"),
        "dies.py": ("import os\nos._exit(3)", "exit code 3"),
        "binary.py": (b"\x81\x90\x8d" * 9, "not a text file"),
        "work.ipynb": ("{}", "notebook"),
        "mixed.py": ("if 1:\n    if 1:\n        pass\n\tbot = 1\n", "line 4"),
    }
    files = {name: content for name, (content, _) in broken.items()}
    files |= {"a.py": FIRST, "random.py": "import random\nrandom.seed\n" + FIRST, "._a.py": "?"}
    result = kw.tournament(kw.KommtRein, folder_of(tmp_path, files), games=2, workers=1)
    assert set(result.summary) == {"a", "random"} and len(result.games) == 2
    assert set(result.skipped) == set(broken)
    for name, (_, cause) in broken.items():
        assert cause in result.skipped[name] and f"{name} did not play" in repr(result)


def test_a_fault_quotes_the_pupils_line(tmp_path):
    files = {"a.py": FIRST, "Zoë.py": "def bot(view):\r\n    return view.hand\r\n".encode("utf-16")}
    fault = kw.tournament(kw.KommtRein, folder_of(tmp_path, files), games=2).faults[0]
    assert (fault.bot, fault.line) == ("Zoë", "Zoë.py, line 2: return view.hand")


def test_too_few_bots_are_explained(tmp_path):
    with pytest.raises(ValueError, match="no folder"):
        kw.tournament(kw.KommtRein, tmp_path / "missing")
    with pytest.raises(ValueError, match=r"(?s)two bots.*b\.py.*SyntaxError"):
        kw.tournament(kw.KommtRein, folder_of(tmp_path, {"a.py": FIRST, "b.py": "def"}))


@pytest.mark.slow
@pytest.mark.every_version
def test_a_dask_cluster_gives_the_same_tournament(tmp_path):
    distributed = pytest.importorskip("distributed")
    files = {
        "a.py": GREEDY,
        "dice.py": "import random\ndef bot(view):\n    return random.choice(view.legal_moves)",
        "loops.py": "def bot(view):\n    while True: pass",
        "broken.py": "def",
    }
    arguments = (kw.KommtRein, folder_of(tmp_path, files), 8, 1, 0.1)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=2, dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        far = kw.tournament(*arguments, executor=client.get_executor())
    near = kw.tournament(*arguments)
    assert (far.games, far.skipped) == (near.games, near.skipped)
    assert far.ranking == ["a", "dice", "loops"]


def test_a_file_may_hold_its_own_experiment(tmp_path):
    tries = FIRST + "import kokowidgets as kw\nprint(kw.compare(kw.KommtRein, {'a': bot}, 4))"
    folder = folder_of(tmp_path, {"a.py": FIRST, "tries.py": tries})
    result = kw.tournament(kw.KommtRein, folder, games=2)
    assert (result.skipped, result.faults, len(result.games)) == ({}, [], 2)
