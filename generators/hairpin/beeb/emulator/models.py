"""The machines that a disc can be booted on, by name."""

DEFAULT_MODEL = "b"

MODELS = {
    "b": "Model B with an 8271 and DFS 1.20",
    "b-dfs090": "Model B with an 8271 and DFS 0.90",
    "b-1770": "Model B with a 1770 and its DFS",
    "b-adfs": "Model B with a 1770, DFS and ADFS (which raises PAGE)",
    "b-plus": "Model B+",
    "b-tube": "Model B with a 6502 second processor",
    "master": "Master 128",
}
