//! Many random worlds of one recipe.
