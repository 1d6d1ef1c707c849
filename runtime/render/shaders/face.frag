#version 330 core

in vec2 planar;
in float depth;
flat in vec4 color;
// A Pattern: grid, flat, streaks, waves, stripes, dots, mesh, plain, rungs.
flat in int pattern;

// 0 hides the lines.
uniform float gridSize;
uniform vec3 horizonColor;
#ifdef FOG
// Where the fog starts, and one over the distance in which it thickens.
uniform vec2 fogRange;
uniform vec3 fogColor;
#endif

out vec4 fragment;

// 1 on the lines of a grid, fading out before they crowd into noise. `pixel` is a pixel's size in units.
float gridLines(vec2 pixel, float spacing)
{
    vec2 away = abs(fract(planar / spacing - 0.5) - 0.5) * spacing / pixel;
    vec2 line = clamp(1.1 - away, 0.0, 1.0) * clamp((spacing / pixel - 3.0) / 9.0, 0.0, 1.0);
    return max(line.x, line.y);
}

// 1 on bands that repeat once a unit of `phase` and cover `share` of it, blurring to `share` far away.
float bands(float phase, float share)
{
    float blur = fwidth(phase) + 1e-5;
    float sharp = clamp((share * 0.5 - abs(fract(phase) - 0.5)) / blur + 0.5, 0.0, 1.0);
    return mix(sharp, share, clamp(blur * 2.0, 0.0, 1.0));
}

void main()
{
    vec2 pixel = fwidth(planar) + 1e-5;
    float lines = max(0.17 * gridLines(pixel, max(gridSize, 0.01)), 0.26 * gridLines(pixel, max(128.0, gridSize)));
    lines *= sign(gridSize);
    vec2 square = floor(planar / 128.0 + 1e-4);
    float checker = mod(square.x + square.y, 2.0) * clamp(1.5 - max(pixel.x, pixel.y) / 48.0, 0.0, 1.0);
    vec3 gridded = mix(color.rgb * (1.0 - lines - 0.045 * checker), horizonColor, 0.55 * depth / (depth + 7000.0));
    fragment = vec4(pattern == 0 ? gridded : color.rgb, color.a);
    fragment *= pattern == 8 && fract(planar.y / 16.0) > 0.3 ? vec4(0.45, 0.45, 0.45, color.a < 1.0 ? 0.3 : 1.0) : vec4(1.0);

#ifdef PATTERNS
    float rising = planar.x + planar.y;
    float falling = planar.x - planar.y;
    float streaks = max(bands(falling / 128.0, 0.07), bands(falling / 128.0 + 0.13, 0.025));
    float waves = bands((planar.y + 4.0 * sin(planar.x / 8.0)) / 32.0, 0.16);
    float stripes = bands(rising / 32.0, 0.14);
    float dots = bands(planar.x / 24.0, 0.28) * bands(planar.y / 24.0, 0.28);
    float mesh = max(bands(rising / 32.0, 0.07), bands(falling / 32.0, 0.07));
    if (pattern == 2 || pattern == 3) {
        float mark = pattern == 2 ? streaks : waves;
        fragment = vec4(mix(color.rgb, vec3(1.0), 0.55 * mark), color.a + 0.15 * mark);
    } else if (pattern > 3 && pattern < 8) {
        // Clips wall in whole levels, several deep, and must not hide them.
        float clip = 0.03 + 0.9 * stripes * exp(-depth / 300.0);
        fragment.a = color.a * (pattern == 4 ? clip : 0.25 + 1.1 * (pattern == 5 ? 1.5 * dots : mesh));
    }
#endif
#ifdef FOG
    fragment.rgb = mix(fragment.rgb, fogColor, clamp((depth - fogRange.x) * fogRange.y, 0.0, 1.0));
#endif
}
