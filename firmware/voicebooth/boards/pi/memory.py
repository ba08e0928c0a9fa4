"""Keeps a process out of swap, since its memory holds PINs and audio.

The unit's MemorySwapMax cannot do it: a Pi's kernel boots with the memory controller off.
"""

import ctypes
import os
import resource

# Present and future pages, each from when it is first touched. Otherwise each thread's stack is filled.
MCL_CURRENT, MCL_FUTURE, MCL_ONFAULT = 1, 2, 4


def keep_out_of_swap() -> bool:
    """Returns whether that was allowed. The unit allows it, and so does sudo. A child must ask again."""
    limited = resource.getrlimit(resource.RLIMIT_MEMLOCK)[0] != resource.RLIM_INFINITY
    if limited and os.geteuid() != 0:
        return False  # it might succeed now, and then fail an allocation in the middle of an entry
    return bool(ctypes.CDLL(None).mlockall(MCL_CURRENT | MCL_FUTURE | MCL_ONFAULT) == 0)
