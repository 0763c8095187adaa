// Attributes that carry what a project's files otherwise cannot.

/** Rojo's own: names an instance, for references. */
export const ID_ATTRIBUTE = "Rojo_Id";
/** Rojo's own: followed by a property's name, holds the id of its target. */
export const TARGET_PREFIX = "Rojo_Target_";
/** Ids that an export made up. Their attributes were never in the place, so a build removes them. */
export const EXPORTED_ID_PREFIX = "studlink-";
/** Keeps the carriage returns and byte order mark that a script had in its place. A build removes it. */
export const EXACT_SOURCE_ATTRIBUTE = "Studlink_ExactSource";
