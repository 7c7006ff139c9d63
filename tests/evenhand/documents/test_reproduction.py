import json
import zipfile
from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from pyhanko.pdf_utils.generic import ArrayObject, DictionaryObject, NumberObject, pdf_name
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter

from evenhand.analysis.comparison import compare
from evenhand.documents.bundle import build_bundle, read_bundle
from evenhand.documents.pdf.archive import archival_pdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.reproduction.figures import compare_figures
from evenhand.documents.reproduction.reproduce import reproduce
from evenhand.documents.signing.authority import Authority
from evenhand.documents.signing.fields import add_signature_fields
from evenhand.documents.snapshot import build_snapshot, decode, encode
from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.result import Result
from evenhand.spec import Spec
from evenhand_site.cli.main import main
from tests.support.documents import FACTS, HIRING, bundle_of, facts_with, hiring_file
from tests.support.signing import approve, attest, now


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return hiring_file(tmp_path_factory.mktemp("data") / "applicants.csv")


@pytest.fixture(scope="module")
def snapshot(data):
    return build_snapshot(FACTS, [run_audit(data, HIRING)])


@pytest.fixture(scope="module")
def bundle(snapshot, data):
    return bundle_of(snapshot, data.parent / "bundle.zip")


def failures(bundle, *data):
    reproduction = reproduce(bundle, data)
    failed = {check.name for check in reproduction.checks if check.status == "failed"}
    assert reproduction.reproduced == (not failed)
    return failed


def with_female(result, **figures):
    plain = msgspec.to_builtins(result)
    plain["analyses"][0]["tables"][0]["rows"][1].update(figures)
    return msgspec.convert(plain, Result)


def misprinted(snapshot):
    return decode(encode(snapshot).replace(b'"0.667"', b'"0.867"'))


def test_a_true_report_reproduces_under_any_file_name(bundle, data, tmp_path, capsys):
    (renamed := tmp_path / "download").write_bytes(data.read_bytes())
    assert main(["reproduce", str(bundle), "--data", str(renamed), "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {check["status"] for check in printed["checks"]} == {"held"}
    assert printed["figures_compared"] > 23 * 4


def test_a_twice_signed_report_reproduces(snapshot, data, tmp_path):
    authority = Authority.open(tmp_path / "keys", now=now())
    rendered, stored = render_pdf(snapshot.document), encode(snapshot)
    prepared = add_signature_fields(archival_pdf(rendered, stored), rendered.boxes)
    signed = approve(attest(prepared, authority), authority)
    (path := tmp_path / "b.zip").write_bytes(build_bundle(stored, signed))
    assert {check.status for check in reproduce(path, [data]).checks} == {"held"}


def test_other_data_is_named_with_the_figures_that_moved(bundle, tmp_path, capsys):
    other = hiring_file(tmp_path / "other.csv", extra="late,Female,White,yes\n")
    moved = {
        (each.where[-2:], each.figure): (each.reported, each.recomputed)
        for each in reproduce(bundle, [other]).differences
    }
    assert moved[("Sex", "Female"), "selected"] == (60, 61)
    assert moved[(), "rows.read"] == (410, 411)
    assert (("Sex", "Male"), "selected") not in moved
    assert main(["reproduce", str(bundle), "--data", str(other)]) == 1
    assert "other.csv is not the file that was audited" in " ".join(capsys.readouterr().out.split())


def test_other_bytes_fail_even_with_the_same_figures(bundle, data, tmp_path):
    (resaved := tmp_path / "resaved.csv").write_bytes(data.read_bytes().replace(b"\n", b"\r\n"))
    assert failures(bundle, resaved) == {"data"}


def test_data_without_the_columns_fails(bundle, tmp_path):
    (other := tmp_path / "other.csv").write_text("a,b\n1,2\n")
    assert failures(bundle, other) == {"data", "figures"}


def test_forged_results_are_caught_by_the_data(snapshot, data, tmp_path):
    forged = build_snapshot(FACTS, [with_female(snapshot.results[0], below_threshold=False)])
    reproduction = reproduce(bundle_of(forged, tmp_path / "b.zip"), [data])
    assert not reproduction.reproduced
    assert [each.figure for each in reproduction.differences] == ["below_threshold"]


@pytest.mark.parametrize("claimed_release", [None, "0.0.0"])
def test_a_printed_figure_must_follow_from_the_results(snapshot, data, tmp_path, claimed_release):
    forged = replace(misprinted(snapshot), written_by=claimed_release or snapshot.written_by)
    assert failures(bundle_of(forged, tmp_path / "b.zip"), data) == {"printed"}


def unconfirmed(bundle, data):
    assert main(["reproduce", str(bundle), "--data", str(data)]) == 1
    return {each.name for each in reproduce(bundle, [data]).checks if each.status == "unconfirmed"}


def test_another_releases_report_passes_if_nothing_differs(snapshot, data, tmp_path):
    older = replace(snapshot, written_by="0.0.0", libraries={"reportlab": "1"})
    assert failures(bundle_of(older, tmp_path / "b.zip"), data) == set()


def test_naming_another_release_does_not_pass_an_edited_report(snapshot, data, tmp_path, capsys):
    older, path = replace(snapshot, written_by="0.0.0"), tmp_path / "b.zip"
    reworded = replace(older, document=replace(snapshot.document, first_page=()))
    noted = replace(with_female(snapshot.results[0], note="A glitch."), engine_version="0.0.0")

    assert unconfirmed(bundle_of(reworded, path), data) == {"printed"}
    assert "Evenhand 0.0.0" in " ".join(capsys.readouterr().out.split())
    assert unconfirmed(bundle_of(older, path, pages=misprinted(older)), data) == {"pages"}
    assert unconfirmed(bundle_of(build_snapshot(FACTS, [noted]), path), data) == {"figures"}


def swap_the_fonts(writer):
    fonts = writer.find_page_for_modification(0)[1]["/Font"]
    first, second, *_ = fonts
    fonts[first], fonts[second] = fonts.raw_get(second), fonts.raw_get(first)
    writer.update_container(fonts)


def cover_a_figure(writer):
    corners = ArrayObject(map(NumberObject, (50, 400, 300, 500)))
    note = DictionaryObject(
        {pdf_name("/Subtype"): pdf_name("/FreeText"), pdf_name("/Rect"): corners}
    )
    writer.register_annotation(writer.find_page_for_modification(0)[0], writer.add_object(note))


@pytest.mark.parametrize("change", [swap_the_fonts, cover_a_figure])
def test_a_page_cannot_be_altered_around_its_text(snapshot, bundle, data, tmp_path, change):
    writer, altered = (
        IncrementalPdfFileWriter(BytesIO(read_bundle(bundle)["report.pdf"])),
        BytesIO(),
    )
    change(writer)
    writer.write(altered)
    (path := tmp_path / "b.zip").write_bytes(build_bundle(encode(snapshot), altered.getvalue()))

    [pages] = [each for each in reproduce(path, [data]).checks if each.status == "failed"]
    assert "page 1" in pages.detail


@pytest.mark.parametrize(("selected", "failed"), [(60, set()), (90, {"comparison"})])
def test_a_comparison_must_describe_this_report(snapshot, data, tmp_path, selected, failed):
    [result] = snapshot.results
    comparison = compare(with_female(result, selected=50), with_female(result, selected=selected))
    compared = build_snapshot(FACTS, [result], comparisons=[comparison])
    assert "Change from the previous audit" in [each.title for each in compared.document.sections]
    assert failures(bundle_of(compared, tmp_path / "b.zip"), data) == failed


def test_pages_must_be_drawn_from_the_snapshot(snapshot, data, tmp_path):
    forged = bundle_of(snapshot, tmp_path / "b.zip", pages=misprinted(snapshot))
    assert failures(forged, data) == {"pages"}


def test_the_pdf_must_embed_the_snapshot(snapshot, data, tmp_path):
    other = build_snapshot(facts_with(version=2), snapshot.results)
    assert failures(bundle_of(snapshot, tmp_path / "b.zip", embedded=other), data) == {"embedded"}


def test_a_damaged_pdf_fails_without_a_traceback(snapshot, data, tmp_path):
    (path := tmp_path / "b.zip").write_bytes(build_bundle(encode(snapshot), b"%PDF-1.7 cut"))
    assert failures(path, data) == {"embedded", "pages"}


@pytest.mark.parametrize(
    ("name", "failed"),
    [
        ("README.txt", {"hashes"}),
        ("added.txt", {"hashes"}),
        ("mapping.json", {"hashes", "settings"}),
    ],
)
def test_a_changed_member_is_caught(bundle, data, tmp_path, name, failed):
    with zipfile.ZipFile(tmp_path / "b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in (read_bundle(bundle) | {name: b"{}"}).items():
            archive.writestr(member, content)
    assert failures(tmp_path / "b.zip", data) == failed


def test_joined_and_several_files_are_matched_in_any_order(snapshot, data, tmp_path):
    (scores := tmp_path / "scores.csv").write_text("id,score\na,1\nb,2\nc,3\nd,4\n")
    (people := tmp_path / "people.csv").write_text("id,sex\na,Male\nb,Female\nc,Male\nd,Female\n")
    joined = run_audit(scores, Spec(sex="sex", score="score", id="id"), join=people)
    path = bundle_of(build_snapshot(FACTS, [joined, *snapshot.results]), tmp_path / "b.zip")
    assert failures(path, people, data, scores) == set()
    with pytest.raises(InputError, match=r"also needs people\.csv"):
        reproduce(path, [scores, data])


def test_unusable_input_exits_2(bundle, data, tmp_path, capsys):
    assert main(["reproduce", str(data), "--data", str(data)]) == 2
    assert main(["reproduce", str(bundle), "--data", str(tmp_path / "absent.csv")]) == 2
    assert main(["reproduce", str(bundle), "--data", str(data), "--data", str(bundle)]) == 2
    assert "does not use bundle.zip" in capsys.readouterr().err


@pytest.mark.parametrize(("factor", "differs"), [(1 + 1e-13, False), (1 + 1e-7, True)])
def test_statistics_may_differ_only_in_their_last_bits(snapshot, factor, differs):
    one, other = (with_female(snapshot.results[0], p_fisher=1e-30 * by) for by in (1, factor))
    assert bool(compare_figures("", one, other)[1]) == differs
