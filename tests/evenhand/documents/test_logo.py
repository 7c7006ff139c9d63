from io import BytesIO

import pytest
from PIL import Image

from evenhand.documents.logo import MOST_BYTES, read_logo
from evenhand.errors import InputError


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def cleaned(content):
    return Image.open(BytesIO(read_logo(content)), formats=["PNG"])


def test_transparency_becomes_white_paper():
    picture = Image.new("RGBA", (2, 1), (0, 0, 0, 0))
    picture.putpixel((1, 0), (10, 20, 30, 255))

    logo = cleaned(saved(picture))

    assert logo.mode == "RGB"
    assert [logo.getpixel((x, 0)) for x in (0, 1)] == [(255, 255, 255), (10, 20, 30)]


def test_a_large_picture_shrinks_in_proportion():
    assert cleaned(saved(Image.new("CMYK", (3000, 1500), (0, 0, 0, 200)), "JPEG")).size == (
        360,
        180,
    )


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Private Name"

    content = read_logo(saved(Image.new("RGB", (40, 10)), "JPEG", exif=exif))

    assert Image.open(BytesIO(content)).size == (10, 40)
    assert b"Private Name" not in content


def test_sixteen_bit_gray_keeps_its_tone():
    assert cleaned(saved(Image.new("I;16", (4, 4), 0x8000))).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(lambda: b"", "not a PNG or JPEG", id="empty"),
        pytest.param(lambda: b"<svg/>", "not a PNG or JPEG", id="svg"),
        pytest.param(lambda: saved(Image.new("P", (4, 4)), "GIF"), "not a PNG or JPEG", id="gif"),
        pytest.param(lambda: saved(Image.radial_gradient("L"))[:900], "damaged", id="cut short"),
        pytest.param(lambda: bytes(MOST_BYTES + 1), "over 5 MB", id="heavy"),
        pytest.param(lambda: saved(Image.new("1", (6000, 5000))), "million pixels", id="vast"),
        pytest.param(lambda: saved(Image.new("RGBA", (4, 4), "white")), "white paper", id="white"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_logo(content())
