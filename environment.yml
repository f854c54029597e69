# The packages of pyproject.toml and its test extra. A test keeps the two lists equal.
name: lecturelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - contourpy>=1.3
  - ipykernel>=7.4
  - ipywidgets>=8.1.8
  - jupyterlab>=4.6
  - matplotlib-base>=3.11
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=3.0
  - pillow>=11
  - python-isal
  - scikit-image>=0.26
  - scikit-learn>=1.8
  - scipy>=1.15
  - voila>=0.5.11
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.6
  - pip
  - pip:
      - --editable .
