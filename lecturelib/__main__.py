from lecturelib.cli import main

raise SystemExit(main())
