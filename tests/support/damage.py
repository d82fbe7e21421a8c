"""Ways to ruin a table on a disc."""

from hairpin.beeb.disc import disc_image, parse_image

RUINS = {
    "wiped": lambda data: bytes(len(data)),
    "last quarter overwritten": lambda data: (
        data[: -len(data) // 4] + bytes(byte ^ 0xA5 for byte in data[-len(data) // 4 :])
    ),
    "off by one": lambda data: bytes((byte + 1) % 256 for byte in data),
    "one bit": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
    "moved": lambda data: b"\xea" + data[:-1],
}


def with_file(image, name, change):
    """An image in which one file's bytes have been changed, or None leaves it out."""
    disc = parse_image(image)[0]
    files = [f._replace(data=change(f.data)) if f.name == name else f for f in disc.files]
    return disc_image(disc._replace(files=tuple(f for f in files if f.data is not None)))


def with_run(image, name, offset, length, ruin):
    def change(data):
        return data[:offset] + ruin(data[offset : offset + length]) + data[offset + length :]

    return with_file(image, name, change)


def cut_in(image, name, offset):
    """An image that ends so far into one of its files."""
    return image[: image.index(parse_image(image)[0].file(name).data) + offset]
