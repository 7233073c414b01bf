"""The one door for users' data, which is read, checked and tallied into a table of counts."""

from ..vocabulary import Array, ClassCounts, ColumnLike, Input, Label, Seed, TableLike

__all__ = ["Array", "ClassCounts", "ColumnLike", "Input", "Label", "Seed", "TableLike"]
