"""Every way to get one small thing wrong in a function."""

import ast
from copy import deepcopy

OTHER_OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
}
OTHER_FUNCTIONS = {
    "max": ["min"],
    "sum": ["max", "len"],
    "mean": ["max", "min", "sum", "median"],
    "abs": ["float"],
    "set": ["list"],
    "sqrt": ["float"],
    "round": ["int"],
}


def mutants_of(source):
    """The sources that differ from this one in a single place."""
    tree = ast.parse(source)
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and ast.get_docstring(function):
            del function.body[0]
    nodes = list(ast.walk(tree))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    found = set()
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            for changed in _changes(field, value, variables):
                setattr(parent, field, changed)
                found.add(ast.unparse(ast.fix_missing_locations(deepcopy(tree))))
            setattr(parent, field, value)
    return sorted(found - {ast.unparse(tree)})


def _changes(field, value, variables):
    if field in ("annotation", "returns", "decorator_list"):
        return
    if not isinstance(value, list):
        yield from _replacements(value, variables)
        if field == "test":
            yield from (ast.Constant(True), ast.Constant(False))
        return
    for index, item in enumerate(value):
        before, after = value[:index], value[index + 1 :]
        yield from ([*before, other, *after] for other in _replacements(item, variables))
        if field in ("elts", "ifs", "keywords"):
            yield before + after
        if isinstance(item, ast.stmt) and not isinstance(item, ast.FunctionDef):
            yield [*before, ast.Pass(), *after]
        if isinstance(item, ast.For):  # a loop that is left in its first round
            early = ast.For(item.target, item.iter, [*item.body, ast.Break()], [])
            yield [*before, early, *after]


def _replacements(node, variables):
    yield from (other() for other in OTHER_OPERATORS.get(type(node), ()))
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number) | float(number)):
            step = 1 if isinstance(number, int) else 0.01
            yield from (ast.Constant(number + step), ast.Constant(number - step))
        case ast.Constant(str(text)):
            yield from (ast.Constant(text[1:]), ast.Constant(text[:-1]))
        case ast.Name(name, ast.Load()):
            others = variables - {name} if name in variables else OTHER_FUNCTIONS.get(name, ())
            yield from (ast.Name(other, ast.Load()) for other in others)
            if name.isupper():  # a list of the lesson's, with one item forgotten
                for part in ("[1:]", "[:-1]", "[::2]"):
                    yield ast.parse(name + part, mode="eval").body
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
