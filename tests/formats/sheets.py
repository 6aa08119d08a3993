from dealerassist.club.structure import Break


def brief(imported):
    """A structure as "small/big/ante:minutes" for each level, and "b10" for a break."""

    def one(period):
        if isinstance(period, Break):
            return f"b{period.minutes}"
        stakes = (period.small, period.big, *filter(None, [period.ante]))
        return "/".join(f"{chips / 100:.10g}" for chips in stakes) + f":{period.minutes}"

    return " ".join(map(one, imported.structure.periods))
