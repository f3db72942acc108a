name: wordle-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - filelock>=3.13
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - papermill>=2.6
  - pooch>=1.8
  - seaborn-base>=0.13.2
  - tqdm>=4.66
  - wordfreq>=3.1
  - pip
  - pip:
      - --editable .
