"""Bitboards: uint64 with a1 as bit 0 and h8 as bit 63, as in python-chess.

numba makes a signed number, or a float, of a uint64 combined with a plain integer. So combine
bitboards only with each other and with these constants. Shifting by a plain integer is safe.
The functions here are for kernels only.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import boolean, int64, uint64

from engines.core.native import I64, call, instruction

Bitboard = Any  # uint64 in a kernel

EMPTY = np.uint64(0)
FULL = ~EMPTY
FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = (
    np.uint64(0x0101010101010101 << file) for file in range(8)
)
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = (
    np.uint64(0xFF << 8 * rank) for rank in range(8)
)
LIGHT_SQUARES = np.uint64(0x55AA55AA55AA55AA)

_TRUE = ir.IntType(1)(1)


@instruction(uint64, int64)
def bit(builder: Any, square: Any) -> Any:
    """The bitboard of one square, 0 to 63."""
    return builder.shl(I64(1), square)


@instruction(boolean, uint64, int64)
def has(builder: Any, squares: Any, square: Any) -> Any:
    """Whether `square`, 0 to 63, is among `squares`."""
    return builder.trunc(builder.lshr(squares, square), ir.IntType(1))


@instruction(int64, uint64)
def popcount(builder: Any, squares: Any) -> Any:
    return builder.ctpop(squares)


@instruction(int64, uint64)
def lsb(builder: Any, squares: Any) -> Any:
    """The lowest square of a bitboard that is not empty."""
    return builder.cttz(squares, _TRUE)


@instruction(int64, uint64)
def msb(builder: Any, squares: Any) -> Any:
    """The highest square of a bitboard that is not empty."""
    return builder.xor(builder.ctlz(squares, _TRUE), I64(63))


@instruction(uint64, uint64)
def without_lsb(builder: Any, squares: Any) -> Any:
    """All but the lowest square: empty unless there are several."""
    return builder.and_(squares, builder.sub(squares, I64(1)))


@instruction(uint64, uint64)
def flip_vertical(builder: Any, squares: Any) -> Any:
    return builder.bswap(squares)


@instruction(uint64, uint64, uint64)
def pext(builder: Any, squares: Any, mask: Any) -> Any:
    """The bits of `squares` under `mask`, packed. Only where `attacks.FAST_PEXT` holds."""
    return call(builder, "llvm.x86.bmi.pext.64", I64, squares, mask)
