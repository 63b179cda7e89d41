//! Skill packs: folders with a SKILL.md.
