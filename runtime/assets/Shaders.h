#pragma once

#include "runtime/assets/GameFiles.h"

#include <set>

namespace brushwalk {

/// What a level editor needs of a Quake 3 shader. All of it is as `gameNameOf` gives it.
struct Shader {
    std::string name;
    std::set<std::string, std::less<>> surfaceParms;
    /// From `qer_editorimage`.
    std::string editorImage;
    /// The first image that any of its stages draws.
    std::string stageImage;
};

/// Adds the script's shaders. At a fault it throws ReadFailure, and the shaders before that have been added.
void parseShaderScript(std::string_view text, std::vector<Shader>& shaders);

/// The shaders that a game's compiler would read: those of the scripts in `scripts/shaderlist.txt` or, without such a
/// list, of every `scripts/*.shader`. Of two with one name, the first counts.
struct ShaderScripts {
    explicit ShaderScripts(const GameFiles& game);

    /// `texture` is as a face has it, with or without `textures/`. Null for none.
    const Shader* find(std::string_view texture) const;

    std::map<std::string, Shader> byName;
    /// The files on disk that were read.
    std::set<std::filesystem::path> holders;
    std::vector<Problem> warnings;
};

} // namespace brushwalk
