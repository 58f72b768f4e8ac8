def board_text(text):
    return f'"{text}"'


def ruleset_name(rules):
    return "rules"
