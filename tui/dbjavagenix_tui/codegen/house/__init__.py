"""The house style: templates that are made from one of the project's own features.

`learn.py` takes the six steps: `pick/`, `slice/`, `business/`, `abstract/`, `jinja_text.py` and
`checks.py`, which `unknown.py` completes.
Later runs need only `style.py`, `fit.py`, `variables.py` and `constants.py`.
"""
