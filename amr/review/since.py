"""The commit that `--since REF` compares with."""

from pathlib import Path

from amr.errors import ConfigError
from amr.walk.git import GitError, repository_root, run_git
from amr.walk.git_tree import Commit, read_commit

_DEEPEN = (
    "Run `git fetch --unshallow`, or check out with `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)."
)


def base_of(root: Path, ref: str) -> tuple[str, Commit | None]:
    """Where HEAD left `ref`, and the files that `root` held then, if it existed."""
    repository = repository_root(root)
    if repository is None:
        raise ConfigError(f"--since needs a git checkout, and {root} is not in one", "Use --baseline REPORT.")
    shallow = run_git(repository, "rev-parse", "--is-shallow-repository").strip() == b"true"
    try:
        base = run_git(repository, "merge-base", "--end-of-options", ref, "HEAD").decode().strip()
    except GitError:
        if shallow:
            raise ConfigError(
                f"this shallow clone lacks the history that joins {ref} and HEAD", _DEEPEN
            ) from None
        raise ConfigError(f"{ref} is unknown, or shares no history with HEAD", "Fetch it first.") from None
    subfolder = "" if root == repository else root.relative_to(repository).as_posix()
    if subfolder and not run_git(repository, "--literal-pathspecs", "ls-tree", "-d", base, "--", subfolder):
        return base, None
    commit = read_commit(repository, base, subfolder)
    if commit.absent:
        raise ConfigError(
            f"this partial clone lacks {len(commit.absent)} files of {base[:12]}, such as {commit.absent[0]}",
            "Clone without --filter, or run `git fetch --refetch --no-filter`.",
        )
    return base, commit
