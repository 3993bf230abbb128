"""Reading YAML data into validated models, with errors that name the file and line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import re2
import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from amr.errors import ConfigError
from amr.text import compile_pattern, read_user_file

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the data inside the package; a checkout holds it beside the package.
DATA_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


class Row(BaseModel):
    """A typo in a key must be an error, never a weaker rule."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _checked_pattern(pattern: str) -> str:
    try:
        compile_pattern(pattern)
    except re2.error as error:
        raise ValueError(f"not an RE2 pattern: {error.args[0].decode(errors='replace')}") from None
    return pattern


def _joined(pattern: object) -> object:
    if isinstance(pattern, list) and pattern and all(isinstance(part, str) for part in pattern):
        return "|".join(f"(?:{part})" for part in pattern)
    return pattern


Pattern = Annotated[str, BeforeValidator(_joined), AfterValidator(_checked_pattern)]
"""An RE2 pattern, or a list of alternatives."""


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(None, None, f"repeated key {key.value!r}", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except ValueError, LookupError, AttributeError:
            # PyYAML lets these out for a value such as 2024-13-45.
            problem = f"not a valid {node.tag.rpartition(':')[2]}: quote it if it is text"
            raise yaml.MarkedYAMLError(None, None, problem, node.start_mark) from None


def read_yaml(path: Path) -> object:
    """No error quotes a line, which may hold a secret."""
    text = read_user_file(path)
    try:
        value = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        row = error.problem_mark.line if error.problem_mark else 0
        has_tab = any(line.lstrip(" ").startswith("\t") for line in text.split("\n")[row : row + 1])
        problem = ", ".join(filter(None, (error.context, error.problem)))
        advice = "Indent YAML with spaces, not tabs." if has_tab else ""
        raise ConfigError(f"{path}:{row + 1}: {problem}", advice) from None
    except yaml.YAMLError as error:
        raise ConfigError(f"{path}: {str(error).splitlines()[0]}", "Save it as UTF-8 text.") from None
    if value is None:
        raise ConfigError(f"{path} is empty")
    return value


def load_yaml[RowT: BaseModel](path: Path, model: type[RowT]) -> RowT:
    try:
        return model.model_validate(read_yaml(path))
    except ValidationError as error:
        problems = (
            f"{locate(path, problem['loc'])}: {'.'.join(map(str, problem['loc'])) or 'file'}: "
            + ("unknown key" if problem["type"] == "extra_forbidden" else problem["msg"])
            for problem in error.errors()[:10]
        )
        raise ConfigError("\n".join(problems)) from None


def locate(path: Path, keys: Sequence[str | int]) -> str:
    """`file:line` of the deepest part of a key path that the file has."""
    node = yaml.compose(read_user_file(path), _Loader)
    line = 0
    for key in keys:
        if isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                if name.value == key:
                    line, node = name.start_mark.line, value
        elif isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
            node = node.value[key]
            line = node.start_mark.line
    return f"{path}:{line + 1}"
