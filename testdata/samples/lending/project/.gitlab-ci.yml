test:
  image: python:3.12
  script:
    - pip install -e '.[dev]'
    - make lint
    - make test
