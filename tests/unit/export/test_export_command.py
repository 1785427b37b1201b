import pytest
from pptx import Presentation

from strokewise.cli import main
from strokewise.export import EXTENSIONS
from strokewise.formats import write_pages
from strokewise.ink import Page
from strokewise.read import Reading
from strokewise.read.reader import Reader
from tests.exports.sketches import search_form, two_steps


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(pages, output, *options):
        write_pages(pages, "in.jsonl")
        return main(["export", "in.jsonl", "-o", output, *options])

    return run


@pytest.fixture
def unsure(monkeypatch):
    monkeypatch.setattr(Reader, "read", lambda *_: Reading("maybe", 0.1, (), sure=False))


def test_raw_ink_becomes_a_diagram_with_its_words(export, tmp_path, capsys):
    assert export([two_steps()], "out.mmd") == 0
    lines = (tmp_path / "out.mmd").read_text().split("\n    ")
    assert lines == ["flowchart LR", 'n1["read"]', 'n2["begin"]', 'n3([" "])', "n1 --> n2\n"]
    assert capsys.readouterr().err == ""


def test_corrections_are_laid_over_what_is_recognised(export, tmp_path):
    page = two_steps()
    page.symbols = [{"strokes": [page.strokes[-1].id], "kind": "hexagon", "text": "typed"}]
    export([page], "out.mmd")
    assert 'n3{{"typed"}}' in (tmp_path / "out.mmd").read_text()


def test_unread_labels_become_placeholders_and_the_user_is_told(export, unsure, tmp_path, capsys):
    assert export([two_steps()], "out.txt") == 0
    assert (tmp_path / "out.txt").read_text() == "[handwriting]\n" * 2
    assert capsys.readouterr().err.startswith("out.txt: 2 labels could not be read")


def test_guess_takes_the_readers_best_guess_however_unsure(export, unsure, tmp_path):
    export([two_steps()], "out.txt", "--guess")
    assert (tmp_path / "out.txt").read_text() == "maybe\n" * 2


def test_html_implies_the_form_domain(export, tmp_path):
    assert export([search_form()], "out.html") == 0
    html = (tmp_path / "out.html").read_text()
    assert '<label for="name">name</label>' in html
    assert '<button type="submit">send</button>' in html


@pytest.mark.parametrize(
    ("saved", "options", "is_form"),
    [("form", (), True), ("form", ("--domain", "graph"), False), (["nonsense"], (), False)],
)
def test_the_sketchs_own_domain_is_the_default(export, tmp_path, saved, options, is_form):
    page = search_form()
    page.meta["domain"] = saved
    assert export([page], "out.svg", *options) == 0
    assert ('data-role="textbox"' in (tmp_path / "out.svg").read_text()) == is_form


def test_several_pages_become_slides_or_numbered_files(export, tmp_path):
    pages = [two_steps(), search_form()]
    assert (
        export(pages, "all.pptx")
        == export(pages, "p{page}.txt")
        == export(pages, "one.txt", "--page", "2")
        == 0
    )
    assert len(Presentation(tmp_path / "all.pptx").slides) == 2
    assert (tmp_path / "p1.txt").read_text() == "read\nbegin\n"
    assert (tmp_path / "p2.txt").read_text() == (tmp_path / "one.txt").read_text() == "name\nsend\n"


@pytest.mark.parametrize(
    ("count", "arguments", "cause"),
    [
        (2, ["out.svg"], "holds one page"),
        (1, ["out.docx"], "must end in .svg"),
        (1, ["out.svg", "--page", "3"], "no page 3"),
        (1, ["out.html", "--domain", "graph"], 'needs the domain "form"'),
    ],
)
def test_a_refusal_is_one_line_and_leaves_the_old_file(export, tmp_path, capsys, count, arguments, cause):
    (tmp_path / arguments[0]).write_text("old")
    assert export([Page()] * count, *arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert (tmp_path / arguments[0]).read_text() == "old"


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_empty_page_exports(export, tmp_path, extension):
    assert export([Page()], f"out{extension}") == 0
    assert (tmp_path / f"out{extension}").exists()
