"""The `own` target: a disc of nothing but the project's programs and files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hairpin.disc import BootOption, Disc, DiscFile
from hairpin.errors import HairpinError
from hairpin.game.target import EngineTarget
from hairpin.render.settings import BuildSettings
from hairpin.target import Layout, Parts

if TYPE_CHECKING:
    from hairpin.track.engine.compiler import Compilation


@dataclass(frozen=True)
class OwnTarget(EngineTarget):
    """Any tracks are there for the project's templates to use."""

    name = "own"
    needs_tracks = False
    has_own_programs = False

    def lay_out(self, parts: Parts["Compilation"], settings: BuildSettings) -> Layout:
        boot, files = parts.boot or "", tuple(parts.files)
        if not Disc(files).find(boot):
            names = ", ".join(file.name for file in files) or "no files"
            raise HairpinError(
                f"`boot` is {boot}, but the disc holds {names}",
                remedy="Name a file that one of the `programs` saves.",
            )
        launcher = DiscFile("!BOOT", f"*RUN {boot}\r".encode("ascii"))
        disc = Disc((launcher, *files), parts.title, BootOption.EXEC, parts.disc_tracks)
        main = next((p for p in parts.programs if Disc(tuple(p.files.values())).find(boot)), None)
        return Layout(disc, main=main)

    def files_built(self, old: Disc, new: Disc) -> Sequence[DiscFile]:
        """0.1.0 began each disc with a !BOOT of its own, which ran one of the project's files."""
        for name in (file.name for file in old.files[1:]):
            boot = old.files[0]
            is_ours = boot._replace(data=boot.data.upper()) == DiscFile(
                "!BOOT", f"*RUN {name}\r".upper().encode()
            )
            if is_ours and (new.find(name) or old.title == new.title):
                return [boot]
        return ()
