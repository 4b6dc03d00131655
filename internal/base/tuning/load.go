package tuning

// TrivialityWork is for the constants that may make a whole model trivial. They are guards and small sets, or else are
// left to the search.
const TrivialityWork = 100_000
