"""What lies behind a seat's menu, the strip and "Something went wrong": corrections, slips and rulings."""
