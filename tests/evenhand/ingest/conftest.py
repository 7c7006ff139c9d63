import pytest
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.ingest.formats import delimited, regular_rows, text_stream
from evenhand.ingest.reduce import read_sample
from tests.support.ingest import SELECTION


@pytest.fixture
def save(tmp_path):
    def write(data, name="applicants.csv"):
        path = tmp_path / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.fixture
def read(save):
    def sample(data, spec=SELECTION, *, join=None, **changes):
        source = save(data) if isinstance(data, str | bytes) else data
        second = None if join is None else save(join, "second.csv")
        return read_sample(source, replace(spec, **changes), join=second)

    return sample


@pytest.fixture
def refusal(read):
    def message(*arguments, **changes):
        with pytest.raises(InputError) as raised:
            read(*arguments, **changes)
        return str(raised.value)

    return message


@pytest.fixture(params=["as a small file", "as a large file"])
def either_size(request, monkeypatch):
    """Shrinks the blocks, so that a few rows take the paths that millions do."""
    if request.param == "as a large file":
        monkeypatch.setattr(delimited, "FAST_FROM_BYTES", 1)
        monkeypatch.setattr(text_stream, "HEAD_BYTES", 150)
        monkeypatch.setattr(text_stream, "BLOCK_BYTES", 100)
        monkeypatch.setattr(regular_rows, "PIECE_BYTES", 70)
