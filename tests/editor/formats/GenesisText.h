#pragma once

#include "editor/formats/genesis/GenesisImport.h"
#include "runtime/map/Text.h"

#include <stdexcept>

namespace brushwalk::test {

/// Writes a `.3dt` as the original editor does.
struct GenesisText {
    struct Style {
        std::uint32_t flags = 0x1;
        int model = 0;
        int group = 0;
        std::string texture = "rock";
        std::uint32_t faceFlags = 0x200;
        std::string mapping = "Rotate 0 Shift 0 0 Scale 1 1";
        std::string afterFace;
    };
    struct Key {
        double time = 0;
        Vec3 offset{0};
        std::string turn = "1 0 0 0";
    };

    static std::string numbers(const Vec3& point)
    {
        return readable(point.x, 6) + " " + readable(point.y, 6) + " " + readable(point.z, 6);
    }

    static std::string head(const Style& style, int type)
    {
        return "Brush \"a\"\nFlags " + std::to_string(static_cast<std::int32_t>(style.flags)) + "\nModelId " +
               std::to_string(style.model) + "\nGroupId " + std::to_string(style.group) + "\nHullSize 16.0\nType " +
               std::to_string(type) + "\n";
    }

    static std::string leaf(const ConvexSolid& solid, const Style& style)
    {
        std::string text = head(style, 2) + "BrushFaces " + std::to_string(solid.sides().size()) + "\n";
        for (const ConvexSolid::Side& side : solid.sides()) {
            Polygon corners = solid.polygonOf(side);
            std::ranges::reverse(corners);
            text += "NumPoints " + std::to_string(corners.size()) + "\nFlags " + std::to_string(style.faceFlags) +
                    "\nLight 300\nMipMapBias 1\nTranslucency 100\nReflectivity 1\n";
            for (const Vec3& corner : corners) {
                text += "Vec3d " + numbers(corner) + "\n";
            }
            text += "TexInfo " + style.mapping + " Name \"" + style.texture + "\"\nLightScale 1 1\n" + style.afterFace;
        }
        return text;
    }

    static std::string box(const Bounds& bounds, const Style& style)
    {
        return leaf(ConvexSolid::fromBox(bounds).value(), style);
    }

    static std::string container(const std::vector<std::string>& children, const Style& style)
    {
        return head(style, 1) + "Brushlist " + std::to_string(children.size()) + "\n" + joined(children, "");
    }

    void addEntity(const Vec3& origin, const std::vector<std::pair<std::string, std::string>>& keys)
    {
        std::string text = "CEntity\neStyle 0\neOrigin " + numbers(origin) + " 2\neFlags 0\neGroup 0\nePairCount " +
                           std::to_string(keys.size()) + "\n";
        for (const auto& [key, value] : keys) {
            text.append("Key ").append(key).append(" Value \"").append(value).append("\"\n");
        }
        entities.push_back(text + "End CEntity\n");
    }

    /// The next model, with the entity that moves it.
    void addModel(const std::string& className, const Vec3& pivot, const std::vector<Key>& keys, double shownTime = 0)
    {
        const std::string id = std::to_string(models.size() + 1);
        const std::string count = "Keys " + std::to_string(keys.size()) + " 1 0 0\n";
        std::string turns = "Rotation 1 4\n" + count;
        std::string offsets = "Translation 1 1\n" + count;
        for (const Key& key : keys) {
            turns += readable(key.time) + " " + key.turn + "\n";
            offsets += readable(key.time) + " " + numbers(key.offset) + "\n";
        }
        models.push_back("Model \"m" + id + "\"\nModelId " + id + "\nCurrentKeyTime " + readable(shownTime) +
                         "\nTransform\n1 0 0 0 1 0 0 0 1 " + numbers(pivot) +
                         "\nMotion 1\nMOTN 0.F0\nNameID \nMaintainNames 1\nPathCount 1\nNameChecksum 1\nEvents 0\n"
                         "NameArray 1\nSBLK 0.F0\nStrings 1\nPathInfo\nPathArray 1\nPATH 0.F2\n" +
                         turns + offsets);
        addEntity(pivot, {{"classname", className}, {"Model", "m" + id}});
    }

    std::string text() const
    {
        const std::string entityCount = std::to_string(entities.size());
        return "3dtVersion 1.31\nTextureLib \"C:\\\\art\\\\Stone.txl\"\nHeadersDir \"\"\nNumEntities " + entityCount +
               "\nNumModels " + std::to_string(models.size()) + "\nNumGroups 2\nBrushlist " +
               std::to_string(brushes.size()) + "\n" + joined(brushes, "") + "Class CEntList\nEntCount " + entityCount +
               "\nCurEnt 0\n" + joined(entities, "") + joined(models, "") +
               "Group \"Default\"\nGroupId 0\nVisible 1\nLocked 0\nColor 255 255 255\n"
               "Group \"cellar\"\nGroupId 4\nVisible 0\nLocked 0\nColor 0 0 255\n"
               "Sky\n1 \"left\"\n1 \"right\"\n1 \"top\"\n0 \"bottom\"\n1 \"front\"\n1 \"back\"\n";
    }

    /// Throws when it cannot be read.
    Map map() const
    {
        const Result<LoadedMap> loaded = importGenesisLevel(text(), "a.3dt");
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        return loaded->map;
    }

    std::vector<std::string> brushes;
    std::vector<std::string> entities;
    std::vector<std::string> models;
};

} // namespace brushwalk::test
