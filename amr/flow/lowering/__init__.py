"""Syntax trees into the value graph, one front end for each family of languages."""

from tree_sitter import Tree

from amr.catalog.languages import languages
from amr.flow.ir import Module
from amr.flow.lowering.builder import Builder
from amr.flow.lowering.javascript import JavaScriptBuilder
from amr.flow.lowering.python import PythonBuilder
from amr.records.source import SourceFile

_BUILDERS: dict[str, type[Builder]] = {"python": PythonBuilder, "javascript": JavaScriptBuilder}


def module_of(file: SourceFile, text: bytes, tree: Tree) -> Module:
    family = languages()[file.language].flow or ""
    builder = _BUILDERS[family]
    return Module(file, text, tree.root_node, family, lambda scope: builder(scope).build())
