"""sqlglot's Snowflake parser, made to keep what was written and to refuse what Snowflake does."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.snowflake import Snowflake
from sqlglot.errors import ParseError, TokenError
from sqlglot.tokens import Token, TokenType

from sandbox.engine.errors import SqlError, compilation, unsupported

type Node = exp.Expression

_RESERVED_WORDS = """
    ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CREATE CURRENT DELETE DISTINCT DROP ELSE
    EXISTS FOLLOWING FOR FROM GRANT GROUP HAVING ILIKE IN INCREMENT INSERT INTERSECT INTO IS LIKE
    MINUS NOT NULL OF ON OR ORDER QUALIFY REGEXP REVOKE RLIKE ROW ROWS SAMPLE SELECT SET SOME START
    TABLE TABLESAMPLE THEN TO TRIGGER UNION UNIQUE UPDATE VALUES WHENEVER WHERE WINDOW WITH
"""
_RESERVED = frozenset(_RESERVED_WORDS.split())
_MAX_NAME_LENGTH = 255
_BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*")
_ESCAPE = re.compile(r"''|\\(?:([0-3][0-7]{2})|x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "0": "\0"}
_FOREIGN_OPERATORS = frozenset({"==", "<=>", ":=", "->>", "??"})
_MISSING_ITEM = {
    (TokenType.COMMA, TokenType.COMMA),
    (TokenType.COMMA, TokenType.R_PAREN),
    (TokenType.COMMA, TokenType.WHERE),
    (TokenType.COMMA, TokenType.WHEN),
    (TokenType.L_PAREN, TokenType.COMMA),
    (TokenType.SELECT, TokenType.COMMA),
}
_QUERY_STARTS = frozenset({TokenType.SELECT, TokenType.WITH, TokenType.L_PAREN})
_DIALECT = Snowflake()


class Position(str):
    """`$1` without quotes: the first column, whatever any column is called."""


class _Parser(Snowflake.Parser):
    # sqlglot would turn calls into its own nodes, reordering and dropping arguments as it goes.
    FUNCTIONS: ClassVar[dict[str, Callable[..., Any]]] = {}  # type: ignore[misc]
    FUNCTION_PARSERS: ClassVar[dict[str, Callable[..., Any]]] = {  # type: ignore[misc]
        name: Snowflake.Parser.FUNCTION_PARSERS[name] for name in ("CAST", "TRY_CAST", "EXTRACT")
    } | {"POSITION": lambda self: self._parse_position_call()}
    PLACEHOLDER_PARSERS: ClassVar[dict[TokenType, Callable[..., Any]]] = {  # type: ignore[misc]
        **Snowflake.Parser.PLACEHOLDER_PARSERS,
        TokenType.PLACEHOLDER: lambda self: exp.Placeholder(this=self._prev.text),
        TokenType.COLON: lambda self: exp.Placeholder(this=_folded(self._take())),
    }
    # An arrow only ever makes a lambda, whose body is left as written.
    COLUMN_OPERATORS: ClassVar[dict[TokenType, Any]] = {  # type: ignore[misc]
        kind: build
        for kind, build in Snowflake.Parser.COLUMN_OPERATORS.items()
        if kind is not TokenType.ARROW
    }
    LAMBDAS: ClassVar[dict[TokenType, Callable[..., Any]]] = {  # type: ignore[misc]
        **Snowflake.Parser.LAMBDAS,
        TokenType.ARROW: lambda self, parameters: exp.Lambda(
            this=self._parse_disjunction(), expressions=parameters
        ),
    }
    ADD_JOIN_ON_TRUE = False

    def _take(self) -> Token:
        if self._curr is None:
            raise _unexpected("<EOF>")
        token: Token = self._curr
        self._advance()
        return token

    def _skip(self, kind: TokenType) -> bool:
        return bool(self._match(kind))  # type: ignore[no-untyped-call]

    def _spelt(self, parse: Callable[[], Node | None]) -> Node | None:
        """Keeps the source of what `parse` reads, for `text_of`."""
        first = self._index
        if parsed := parse():
            parsed.meta["text"] = self._find_sql(self._tokens[first], self._tokens[self._index - 1])
        return parsed

    def _parse_expression(self) -> Node | None:
        """The spelling is the name of a column that has no alias."""
        return self._spelt(super()._parse_expression)

    def _parse_types(self, *arguments: Any, **options: Any) -> Node | None:
        """The spelling matters, since sqlglot knows the type names of every database."""
        return self._spelt(partial(super()._parse_types, *arguments, **options))

    def _need(self, kind: TokenType) -> None:
        if not self._skip(kind):
            self.raise_error(f"Expected {kind.name}")

    def _listed(self, item: Callable[[], Node | None]) -> list[Node]:
        self._need(TokenType.L_PAREN)
        items: list[Node] = self._parse_csv(item)
        if not items:
            self.raise_error("Expected a list")
        self._need(TokenType.R_PAREN)
        return items

    def _parse_multitable_inserts(self, comments: list[str] | None) -> exp.MultitableInserts:
        """Each branch is a `When`: its condition, if it has one, and its INTO clauses."""
        kind = self._tokens[self._index - 1].text.upper()
        overwrite = self._tokens[self._index - 2].token_type is TokenType.OVERWRITE
        branches = []
        while self._skip(TokenType.WHEN):
            test = self._parse_disjunction()
            if test is None:
                self.raise_error("Expected a condition")
            self._need(TokenType.THEN)
            branches.append(exp.When(this=test, expressions=self._parse_intos()))
        if kind == "ALL" and not branches:
            branches.append(exp.When(expressions=self._parse_intos()))
        elif branches and self._skip(TokenType.ELSE):
            branches.append(exp.When(expressions=[self._parse_one_into()]))
        source = self._parse_select(table=True) if branches else None
        if not isinstance(source, exp.Query):
            self.raise_error("Expected a subquery")
        node = exp.MultitableInserts(kind=kind, expressions=branches, source=source)
        node.meta["overwrite"] = overwrite
        return node

    def _parse_intos(self) -> list[Node]:
        intos = [self._parse_one_into()]
        while self._curr and self._curr.token_type is TokenType.INTO:
            intos.append(self._parse_one_into())
        return intos

    def _parse_one_into(self) -> Node:
        self._need(TokenType.INTO)
        table = self._parse_table_parts(schema=True)
        ahead = [token.token_type for token in self._tokens[self._index : self._index + 2]]
        is_listed = ahead[:1] == [TokenType.L_PAREN] and ahead[-1] not in _QUERY_STARTS
        names = self._listed(self._parse_id_var) if is_listed else []
        cells = self._listed(self._parse_disjunction) if self._skip(TokenType.VALUES) else None
        return exp.Insert(
            this=exp.Schema(this=table, expressions=names),
            expression=cells and exp.Tuple(expressions=cells),
        )

    def _negate_range(self, this: Node | None = None) -> Node | None:
        """sqlglot would make `<> ALL` of NOT IN, which Snowflake documents as the same."""
        return self.expression(exp.Not, this=this) if this else None

    def _parse_position_call(self) -> Node:
        arguments = [self._parse_bitwise()]
        while self._skip(TokenType.COMMA) or self._skip(TokenType.IN):
            arguments.append(self._parse_bitwise())
        return exp.Anonymous(this="POSITION", expressions=list(filter(None, arguments)))

    def _parse_colon_as_variant_extract(self, this: Node | None) -> Node | None:
        """`v:a.b` as `v['a']['b']`, where sqlglot would mangle odd keys in a JSON path."""
        if this is None or not self._skip(TokenType.COLON):
            return this
        while True:
            token = self._take()
            quoted = token.token_type is TokenType.IDENTIFIER
            key = token.text if quoted else self._find_sql(token, token)
            if not quoted and not _BARE_NAME.fullmatch(key):
                self.raise_error("Expected a key", token)
            member = exp.Bracket(this=this, expressions=[exp.Literal.string(key)])
            this = self._parse_bracket(member)
            if not self._skip(TokenType.DOT):
                return self._parse_column_ops(this)


@lru_cache(maxsize=512)
def parse(sql: str) -> Node:
    """One statement. The tree is shared between callers: never change it."""
    try:
        trees = [tree for tree in _Parser(dialect=_DIALECT).parse(_tokens(sql), sql) if tree]
    except TokenError:
        raise compilation("parse error: a quote or a comment is not closed.") from None
    except ParseError as error:
        first = error.errors[0] if error.errors else {}
        found = first.get("highlight") or "<EOF>"
        position = max((first.get("col") or 0) - len(found), 0)
        raise _unexpected(found, first.get("line") or 1, position) from None
    if len(trees) != 1:
        message = (
            f"Actual statement count {len(trees)} did not match the desired statement count 1."
        )
        raise SqlError("000008", "0A000", message)
    return trees[0]


def parse_expression(text: str) -> Node:
    select = parse(f"SELECT ({text}\n)")
    only(select, "expressions")
    return select.expressions[0]  # type: ignore[no-any-return]


def with_upper_names(node: Node) -> Node:
    """A copy, as it is read under QUOTED_IDENTIFIERS_IGNORE_CASE."""
    copy = node.copy()
    for name in copy.find_all(exp.Identifier):
        if name.quoted:
            name.set("this", name.name.upper())
    return copy


def name_of(node: Node) -> str:
    """The stored form of an identifier."""
    if isinstance(node, exp.Parameter):
        return Position(f"${node.name}")
    if not isinstance(node, exp.Identifier):
        raise _unexpected(text_of(node))
    if len(node.name) > _MAX_NAME_LENGTH:
        raise compilation(
            f"Object name '{node.name}' exceeds maximum length limit of 255 characters."
        )
    if node.quoted:
        return node.name
    if node.name.upper() in _RESERVED or not _BARE_NAME.fullmatch(node.name):
        raise _unexpected(node.name, node.meta.get("line", 1), node.meta.get("start", 0))
    return node.name.upper()


def only(node: Node, *known: str) -> None:
    """Refuses a node with a clause that the caller would otherwise ignore."""
    for clause, content in node.args.items():
        if content and clause not in known:
            raise unsupported(f"{clause.strip('_')} in {node.key}".upper())


def chain_of(node: Node) -> list[Node]:
    """The operands of `a op b op c`, where `node` is the last `op`."""
    return list(node.flatten(unnest=False))  # type: ignore[no-untyped-call]


def text_of(node: Node) -> str:
    return node.meta.get("text") or node.sql()


def _unexpected(text: str, line: int = 1, position: int = 0) -> SqlError:
    return compilation(f"syntax error line {line} at position {position} unexpected '{text}'.")


def _folded(token: Token) -> str:
    return token.text if token.token_type is TokenType.IDENTIFIER else token.text.upper()


def _tokens(sql: str) -> list[Token]:
    """Quoted text is read again from the source, because sqlglot's escapes are not Snowflake's."""
    tokens = _DIALECT.tokenize(sql)
    bindings = 0
    for token in tokens:
        source = sql[token.start : token.end + 1]
        token.comments = []
        if token.token_type is TokenType.STRING and source.startswith("'"):
            token.text = _unescape(source[1:-1])
        elif token.token_type is TokenType.IDENTIFIER:
            token.text = source[1:-1].replace('""', '"')
        elif token.token_type is TokenType.PLACEHOLDER:
            bindings += 1
            token.text = str(bindings)
        elif source in _FOREIGN_OPERATORS:
            raise _unexpected(source, token.line, token.col - len(source))
    for before, token in pairwise(tokens):
        words = f"{before.text} {token.text}".upper()
        if (before.token_type, token.token_type) in _MISSING_ITEM or words == "MATCHED BY":
            raise _unexpected(token.text, token.line, token.col - len(token.text))
    return tokens


def _unescape(body: str) -> str:
    def character(match: re.Match[str]) -> str:
        octal, byte, unit, other = match.groups()
        if octal or byte or unit:
            return chr(int(octal, 8) if octal else int(byte or unit, 16))
        return _ESCAPED.get(other, other) if other else "'"

    try:  # the detour joins surrogate pairs
        return _ESCAPE.sub(character, body).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise compilation("Invalid Unicode string literal; a surrogate is not paired.") from None
