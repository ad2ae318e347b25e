# A changed image or light list can break a level that has not changed, so the hooks check every level in the tree.
# They run the `lightbake` on the PATH.
- id: lightbake-validate
  name: lightbake validate
  description: Check the lighting of every level.
  entry: lightbake validate .
  language: system
  pass_filenames: false
  always_run: true

- id: lightbake-fix
  name: lightbake validate --fix
  description: Correct near-miss keys and the letter case of paths, then check the lighting of every level.
  entry: lightbake validate --fix .
  language: system
  pass_filenames: false
  always_run: true
