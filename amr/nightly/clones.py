"""Keeping a shallow clone of each repository. Nothing in the repository gets to run."""

import os
import re
import shutil
from pathlib import Path

from amr.nightly.children import Children, RepositoryError
from amr.nightly.config import Repository
from amr.walk.git import git_command

_SETTINGS = (
    # A background `git gc` would hold the night's lock after the night.
    *("-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false"),
    *("-c", "core.logAllRefUpdates=false", "-c", "gc.pruneExpire=now"),
)
# These would otherwise let the repository's .gitattributes start a filter, or recode its files.
_ATTRIBUTES = "* -filter -ident -working-tree-encoding\n"
_CREDENTIALS = re.compile(r"(?<=://)[^/@\s]+@")


def update_clone(clone: Path, repository: Repository, children: Children) -> None:
    try:
        _update(clone, repository, children)
    except _DamagedError:
        shutil.rmtree(clone)
        _update(clone, repository, children)


class _DamagedError(RepositoryError):
    """The fault may lie in the clone, as when a killed git left its lock behind."""


def _update(clone: Path, repository: Repository, children: Children) -> None:
    (clone / ".git/info").mkdir(parents=True, exist_ok=True)
    (clone / ".git/info/attributes").write_text(_ATTRIBUTES)
    url = _located(repository.url, children.folder)
    command, environment = git_command(clone)
    environment |= {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"}
    # In the environment, a password in the address is neither stored nor shown in the list of processes.
    count = int(environment.get("GIT_CONFIG_COUNT") or 0)
    environment |= {
        "GIT_CONFIG_COUNT": str(count + 1),
        f"GIT_CONFIG_KEY_{count}": "remote.origin.url",
        f"GIT_CONFIG_VALUE_{count}": url,
        "GIT_ALLOW_PROTOCOL": "https:http:ssh:git" + (":file" if url.startswith(("/", "file:")) else ""),
    }

    def git(*arguments: str, error: type[RepositoryError] = _DamagedError) -> None:
        ended = children.run([*command, f"--git-dir={clone}/.git", *_SETTINGS, *arguments], environment)
        if ended.timed_out:
            raise RepositoryError(f"git {arguments[0]} ran out of time")
        if ended.code:
            raise error(f"git {arguments[0]} failed: {_CREDENTIALS.sub('', ended.errors)}")

    git("init", "--quiet", "--template=")
    # A remote that is down is no reason to throw the clone away.
    git("ls-remote", "origin", repository.ref, error=RepositoryError)
    git("fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "origin", repository.ref)
    if not repository.submodules and (clone / ".git/modules").exists():
        raise _DamagedError("the clone has submodules that are no longer wanted")
    git("checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", "FETCH_HEAD")
    git("clean", "--quiet", "-ffdx")
    if repository.submodules:
        git("submodule", "--quiet", "sync", "--recursive")
        git("submodule", "--quiet", "update", "--init", "--recursive", "--checkout", "--force", "--depth=1")


def _located(url: str, folder: Path) -> str:
    """git reads an address with no colon before its first slash as a path."""
    return url if ":" in url.partition("/")[0] else os.path.abspath(folder / os.path.expanduser(url))
