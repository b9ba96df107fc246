"""Vectors that stay in the processor's registers while a kernel loops.

numba vectorises only long loops over memory. These few operations let a kernel work on BYTES bytes at once,
and LLVM maps them to whatever SIMD width the machine has. A number in place of a vector fills every lane.
Positions count the elements of a contiguous array from its start, whatever its shape, and are not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, overload, register_model

BYTES = 128
_INDEX = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.count = BYTES * 8 // dtype.bitwidth
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(
            manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.count)
        )


def _shuffle(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, len(picks)), picks))


def _vector(context: Any, builder: Any, value: Any, given: Any, kind: Lanes) -> Any:
    if isinstance(given, Lanes):
        return value
    blank = ir.Constant(context.get_value_type(kind), ir.Undefined)
    seed = builder.insert_element(blank, context.cast(builder, value, given, kind.dtype), _INDEX(0))
    return _shuffle(builder, seed, blank, [0] * kind.count)


def _address(context: Any, builder: Any, kind: Any, array: Any, position: Any, count: int) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    vector = ir.VectorType(context.get_data_type(kind.dtype), count)
    return builder.bitcast(builder.gep(data, [position]), vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, position: Any) -> Any:
    kind = Lanes(array.dtype)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        address = _address(context, builder, array, values[0], values[1], kind.count)
        return builder.load(address, align=1, typ=context.get_value_type(kind))

    return kind(array, types.int64), generate


@intrinsic
def store(_: Any, array: Any, position: Any, value: Any) -> Any:
    kind = Lanes(array.dtype)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = _address(context, builder, array, values[0], values[1], kind.count)
        builder.store(_vector(context, builder, values[2], value, kind), address, align=1)

    return types.void(array, types.int64, value), generate


@intrinsic
def zeros(_: Any, like: Any) -> Any:
    kind = Lanes(like.dtype)
    return kind(like), lambda context, *_: ir.Constant(context.get_value_type(kind), None)


def _elementwise(build: Callable[..., Any], result: Any = None) -> Any:
    def operation(_: Any, left: Any, right: Any) -> Any:
        kind = left if isinstance(left, Lanes) else right

        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            first = _vector(context, builder, values[0], left, kind)
            second = _vector(context, builder, values[1], right, kind)
            return build(builder, first, second, isinstance(kind.dtype, types.Float))

        return (result or kind)(left, right), generate

    return intrinsic(operation)


def _compare(builder: Any, sign: str, first: Any, second: Any, real: bool) -> Any:
    return (builder.fcmp_ordered if real else builder.icmp_unsigned)(sign, first, second)


def _any_less(builder: Any, first: Any, second: Any, real: bool) -> Any:
    bits = ir.IntType(first.type.count)
    return builder.icmp_unsigned(
        "!=", builder.bitcast(_compare(builder, "<", first, second, real), bits), bits(0)
    )


def _operator(symbol: Any, build: Callable[..., Any]) -> None:
    operation = _elementwise(build)

    def implement(left: Any, right: Any) -> Any:
        return operation(left, right)

    def choose(left: Any, right: Any) -> Any:
        return implement if isinstance(left, Lanes) else None

    overload(symbol, jit_options={"forceinline": True})(choose)


_operator(operator.add, lambda builder, a, b, real: builder.fadd(a, b) if real else builder.add(a, b))
_operator(operator.sub, lambda builder, a, b, real: builder.fsub(a, b) if real else builder.sub(a, b))
_operator(operator.mul, lambda builder, a, b, real: builder.fmul(a, b))
_operator(operator.truediv, lambda builder, a, b, real: builder.fdiv(a, b))
maximum = _elementwise(lambda builder, a, b, real: builder.select(_compare(builder, ">", a, b, real), a, b))
minimum = _elementwise(lambda builder, a, b, real: builder.select(_compare(builder, "<", a, b, real), a, b))
unequal = _elementwise(
    lambda builder, a, b, real: builder.uitofp(_compare(builder, "!=", a, b, real), a.type)
)
any_less = _elementwise(_any_less, types.boolean)


def _across(name: str, starts_at_zero: bool) -> Any:
    def operation(_: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            number = context.get_value_type(vector.dtype)
            arguments = [number(0), *values] if starts_at_zero else list(values)
            function = get_or_insert_function(
                builder.module,
                ir.FunctionType(number, [argument.type for argument in arguments]),
                f"llvm.vector.reduce.{name}.v{vector.count}f{vector.dtype.bitwidth}",
            )
            return builder.call(function, arguments, fastmath=("reassoc", "nnan"))

        return vector.dtype(vector), generate

    return intrinsic(operation)


total = _across("fadd", starts_at_zero=True)
largest = _across("fmax", starts_at_zero=False)


@intrinsic
def byte_total(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        wide = builder.zext(values[0], ir.VectorType(_INDEX, BYTES))
        kind = ir.FunctionType(_INDEX, [wide.type])
        return builder.call(
            get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{BYTES}i32"), [wide]
        )

    return types.uint32(vector), generate


@intrinsic
def transpose_eight(
    _: Any, source: Any, at: Any, stride: Any, target: Any, to: Any, target_stride: Any
) -> Any:
    """Copy an 8 x 8 square, rows to columns."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        def address(kind: Any, place: Any, row: int) -> Any:
            array, start, step = place
            return _address(
                context, builder, kind, array, builder.add(start, builder.mul(step, step.type(row))), 8
            )

        vector = ir.VectorType(context.get_data_type(source.dtype), 8)
        rows = [builder.load(address(source, values[:3], row), align=1, typ=vector) for row in range(8)]
        halves = [0, 8, 1, 9, 2, 10, 3, 11], [4, 12, 5, 13, 6, 14, 7, 15]
        for _ in range(3):  # three perfect shuffles transpose eight rows
            rows = [_shuffle(builder, rows[row], rows[row + 4], half) for row in range(4) for half in halves]
        for row in range(8):
            builder.store(rows[row], address(target, values[3:], row), align=1)

    return types.void(source, types.int64, types.int64, target, types.int64, types.int64), generate
