"""What a limit becomes in a cgroup v2 file."""

CPU_PERIOD = 100_000
PAGE = 4096


def cpu_max(millicores: int) -> str:
    """The content of cpu.max. A limit of 0 is no limit."""
    return f"{max(1000, millicores * CPU_PERIOD // 1000) if millicores else 'max'} {CPU_PERIOD}"


def memory_max(limit: int) -> int:
    """The content of memory.max: the kernel rounds down to a page, taken to be 4Ki."""
    return limit // PAGE * PAGE
