# The packages of pyproject.toml and its fast and test extras. A test keeps the two lists equal.
name: lecturelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13 # Binder reads only this form, and would otherwise start from 3.10
  - anywidget>=0.9.21
  - beautifulsoup4>=4.12
  - chardet>=7.4.3
  - contourpy>=1.2.1
  - ipykernel>=6.17,!=7.0.*,!=7.1.*,!=7.2.*,!=7.3.*
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - jupyterlab>=4.6
  - linkify-it-py>=2.0,<3
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pillow>=10.3
  - python-calamine>=0.4
  - python-isal
  - scikit-learn>=1.5
  - scipy>=1.16
  - voila>=0.5.11
  - nbval>=0.11
  - pytest>=8.2
  - pytest-xdist>=3.6
  - scikit-image>=0.23.1
  - seaborn>=0.13.2
  - sympy>=1.13.3
  - pip
  - pip:
      - --editable .
