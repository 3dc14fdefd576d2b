"""The examples in the docstrings and in docs/python.md run, and every public name is described."""

import doctest
import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module

import clobber


def test_the_examples_in_docstrings():
    names = ["clobber", *(one.name for one in pkgutil.iter_modules(clobber.__path__, "clobber."))]
    public = {name: getattr(clobber, name) for name in clobber.__all__}
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder(recurse=False)
    for name, thing in {**public, **{name: import_module(name) for name in names}}.items():
        for test in finder.find(thing, name, globs=dict(public)) if name != "__version__" else []:
            runner.run(test)
    assert (runner.failures, runner.tries > 15) == (0, True)


def test_the_examples_in_the_manual(root):
    text = (root / "docs" / "python.md").read_text(encoding="utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", "docs/python.md", 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 15) == (0, True)


def test_every_public_name_has_a_docstring():
    for name in set(clobber.__all__) - {"__version__"}:
        thing = getattr(clobber, name)
        assert thing.__doc__, name
        if inspect.isclass(thing) and not issubclass(thing, Exception | dict):
            for member in dir(thing):
                assert member.startswith("_") or getattr(thing, member).__doc__, (name, member)


def test_no_other_package_is_needed():
    program = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "pandas", "networkx", "IPython"]))
import clobber
print(clobber.value([["x", "x", "o"]]), len(clobber.table(boards="1x1..3")._repr_html_()) > 0)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "^ True\n"
