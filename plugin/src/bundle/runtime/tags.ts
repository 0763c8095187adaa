/**
 * Tags are read and written through this, never with an instance's own methods: on CollectionService itself, which
 * any walk of a whole place meets, those methods take other arguments.
 */
export const Tags = game.GetService("CollectionService");
