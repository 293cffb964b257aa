packages:
  - packages/*
  - test
onlyBuiltDependencies:
  - esbuild
ignoredBuiltDependencies:
  - "@prisma/engines"
  - prisma
