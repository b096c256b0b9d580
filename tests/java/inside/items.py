"""What each filter finds among the rows of schemas/items.sql, by their codes."""

_TAGS = ["11111111-1111-4111-8111-111111111111", "33333333-3333-4333-8333-333333333333"]

MATCHES = {
    "text": ({"name": ["red", "green"]}, "ab"),
    "a comma": ({"name": "red,green"}, "c"),
    "a comma among several": ({"name": ["red,green", "green"]}, "bc"),
    "numbers": ({"amount": [1, 3, 99]}, "ac"),
    "decimals": ({"price": ["1.5", "4.50"]}, "ad"),
    "booleans": ({"active": ["true", "false"]}, "ab"),
    "one enum": ({"state": "on hold"}, "c"),
    "enums": ({"state": ["PLACED", "on hold"]}, "bc"),
    "dates": ({"born": ["2024-01-02", "2024-01-04"]}, "bd"),
    "times": ({"seen": ["2024-01-01T10:00:00", "2024-01-02T10:00:00"]}, "ab"),
    "UUIDs": ({"tag": _TAGS}, "ac"),
    "a part": ({"nameContains": "%"}, "d"),
    "a part with a comma": ({"nameContains": "d,g"}, "c"),
    "parts": ({"nameContains": ["gree", "%"]}, "bcd"),
    "parts and another filter": ({"nameContains": ["gree", "%"], "state": "PAID"}, "d"),
    "two repeated filters": ({"amount": [1, 2], "state": ["PAID", "on hold"]}, "a"),
    "a range": ({"amountFrom": 2, "bornTo": "2024-01-03"}, "bc"),
    "a blank number": ({"amount": ""}, "abcd"),
    "a blank among numbers": ({"amount": ["", 2]}, "b"),
    "a blank bound": ({"amountFrom": ""}, "abcd"),
}


def codes(http, **query):
    found = http.get("/api/items", **query)
    assert found.get("totalElements", found.get("total_elements")) == len(found["content"])
    return "".join(row["code"] for row in found["content"])
