"""The forms that change a plan, whether the next evening's or tonight's."""
