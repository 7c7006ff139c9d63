"""An audit firm's logo, made safe and small enough to store in every report."""

from io import BytesIO

from PIL import Image, ImageOps

from evenhand.errors import InputError

MOST_BYTES = 5 * 1024 * 1024
MOST_PIXELS = 25_000_000
# About 300 dots to the inch at the size that the first page prints it.
_STORED_SIZE = (720, 180)


def read_logo(content: bytes) -> bytes:
    """Return a PNG or JPEG as an upright, opaque PNG with no metadata."""
    if len(content) > MOST_BYTES:
        raise InputError(f"The logo is over {MOST_BYTES // 1024**2} MB. Save a smaller copy.")
    picture = _decode(content)
    picture.thumbnail(_STORED_SIZE, Image.Resampling.LANCZOS)
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    if paper.convert("L").getextrema() == (255, 255):
        raise InputError("The logo would not show on white paper. Use its dark version.")
    file = BytesIO()
    paper.save(file, "PNG", optimize=True)
    return file.getvalue()


def _decode(content: bytes) -> Image.Image:
    too_large = f"The logo has over {MOST_PIXELS // 10**6} million pixels. Save a smaller copy."
    try:
        picture: Image.Image = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
        if picture.width * picture.height <= MOST_PIXELS:
            picture = ImageOps.exif_transpose(picture)
            if picture.mode == "I;16":
                # Converting would clip sixteen-bit grays to white, not scale them.
                picture = picture.point(lambda gray: gray / 256)
            return picture.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(too_large) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(
            "The logo is not a PNG or JPEG image, or it is damaged. Save it again as PNG or JPEG."
        ) from error
    raise InputError(too_large)
