#include "editor/formats/mesh/Obj.h"

#include "editor/formats/ExportLedger.h"
#include "runtime/geometry/Pose.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

std::string line(std::string_view keyword, std::initializer_list<double> numbers)
{
    std::string text(keyword);
    for (const double number : numbers) {
        text += " " + readable(number, 6);
    }
    return text + "\n";
}

std::string line(std::string_view keyword, const Vec3& vector)
{
    return line(keyword, {vector.x, vector.y, vector.z});
}

std::string materialText(const MeshScene::Material& material, const std::string& image)
{
    const Color color = material.color;
    std::string text = "newmtl " + material.name + "\n" + line("Kd", Vec3{color.red, color.green, color.blue} / 255.0) +
                       "Ks 0 0 0\n" + line("d", {color.alpha / 255.0}) + "illum 1\n";
    if (!image.empty()) {
        text += "map_Kd " + image + "\n";
        text += material.alpha == MeshScene::Material::Alpha::CutOut ? "map_d " + image + "\n" : "";
    }
    return text + "\n";
}

/// `first` is the number of its first vertex in the file.
std::string partText(const MeshScene::Part& part, const Pose& pose, double scale, std::size_t first)
{
    std::string text;
    for (const Model::Vertex& vertex : part.vertices) {
        text += line("v", pose.apply(Vec3(vertex.position) * scale));
        text += line("vt", {vertex.uv.x, 1.0 - vertex.uv.y});
        text += line("vn", pose.apply(Vec3(vertex.normal)) - pose.apply(Vec3{0}));
    }
    for (std::size_t corner = 0; corner < part.indices.size(); ++corner) {
        const std::string number = std::to_string(first + part.indices[corner]);
        text.append(corner % 3 == 0 ? "f " : " ").append(number).append("/").append(number).append("/").append(number);
        text += corner % 3 == 2 ? "\n" : "";
    }
    return text;
}

/// The format has no tree, so every vertex is where it stands in the world.
std::string nodesText(const MeshScene& scene, const Progress& progress)
{
    const auto poseOf = [](const MeshScene::Node& node) {
        return Pose{.offset = node.offset, .turn = turnAbout(worldUp, node.yaw)};
    };
    std::string text;
    std::vector<MeshScene::Node> placed;
    std::size_t vertexCount = 0;
    for (MeshScene::Node node : scene.nodes) {
        progress.pass(shareOf(placed.size(), scene.nodes.size()));
        if (node.parent != MeshScene::none) {
            const MeshScene::Node& parent = placed[node.parent];
            node.offset = poseOf(parent).apply(node.offset * parent.scale);
            node.yaw += parent.yaw;
            node.scale *= parent.scale;
        }
        if (!node.extras.empty()) {
            text += "# " + node.name + " at " + readable(node.offset) + " yaw " + readable(node.yaw) + " " +
                    node.extras + "\n";
        }
        if (node.mesh != MeshScene::none) {
            text += "o " + node.name + "\n";
            for (const MeshScene::Part& part : scene.meshes[node.mesh].parts) {
                text += "usemtl " + scene.materials[part.material].name + "\n";
                text += partText(part, poseOf(node), node.scale, vertexCount + 1);
                vertexCount += part.vertices.size();
            }
        }
        placed.push_back(std::move(node));
    }
    return text;
}

/// The `.mtl` and the images, whose names start with the stem.
std::map<fs::path, std::string> companionsOf(const MeshScene& scene, std::span<const std::string> images,
                                             const std::string& stem)
{
    std::map<fs::path, std::string> files;
    const auto nameOf = [&](std::size_t image) { return stem + "_textures/" + scene.images[image].name + ".png"; };
    for (std::size_t image = 0; image < images.size(); ++image) {
        files[nameOf(image)] = images[image];
    }
    std::string& library = files[stem + ".mtl"] = "# Written by Brushwalk\n";
    for (const MeshScene::Material& material : scene.materials) {
        library += materialText(material, material.image == MeshScene::none ? "" : nameOf(material.image));
    }
    return files;
}

} // namespace

FileSet writeObj(const MeshScene& scene, const fs::path& path, const Progress& progress)
{
    // Readers take a space for the end of a file's name.
    std::string usual = path.stem().string();
    std::ranges::replace_if(
        usual, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    std::vector<std::string> images;
    for (const MeshScene::Image& image : scene.images) {
        progress.pass(shareOf(images.size(), 2 * scene.images.size()));
        images.push_back(encodePng(image.pixels));
    }

    FileSet files{path.has_parent_path() ? path.parent_path() : "."};
    const ExportLedger ledger(files.folder, "." + path.filename().string() + ".brushwalk-export");
    const auto isTaken = [&](const auto& file) {
        std::error_code ignored;
        const fs::path whole = files.folder / file.first;
        return ledger.isUsers(file.first) &&
               !(fs::is_regular_file(fs::symlink_status(whole, ignored)) && readFile(whole) == file.second);
    };
    constexpr int mostTries = 1000;
    std::string stem = usual;
    for (int number = 2; std::ranges::any_of(files.written = companionsOf(scene, images, stem), isTaken); ++number) {
        if (number > mostTries) {
            throw ReadFailure(0, "cannot be written: no free file name was found for its materials");
        }
        stem = usual + "-" + std::to_string(number);
    }
    ledger.settle(files, ledger.ownFiles());
    files.written[path.filename()] = "# Written by Brushwalk, in metres with Y up\nmtllib " + stem + ".mtl\n" +
                                     nodesText(scene, progress.stage(0.5, 1));
    return files;
}

} // namespace brushwalk
