#version 330 core

in vec2 uv;
in vec4 color;
flat in float layer;

uniform sampler2DArray images;

out vec4 fragment;

#ifdef SLOPES
#define EDITING
in vec3 fromEye;
// The upward part of the normal of the steepest ground that the player can stand on.
uniform float leastGroundNormalY;
#endif

#ifdef LIT
in vec2 lightUv;
uniform sampler2D lightmap;
#endif

#ifdef FOG
in float fog;
flat in vec3 fogTint;
#endif

#ifndef SOLID
flat in float waves;
uniform float seconds;
#endif

#ifdef EDITING
in vec2 planar;
flat in float hasGrid;
// 0 hides the lines.
uniform float gridSize;

// 1 on the lines of the grid, fading out before they crowd into noise.
float gridLines()
{
    float spacing = max(gridSize, 0.01);
    vec2 pixel = fwidth(planar) + 1e-5;
    vec2 away = abs(fract(planar / spacing - 0.5) - 0.5) * spacing / pixel;
    vec2 line = clamp(1.1 - away, 0.0, 1.0) * clamp((spacing / pixel - 3.0) / 9.0, 0.0, 1.0);
    return max(line.x, line.y) * sign(gridSize) * hasGrid;
}
#endif

void main()
{
#ifdef SOLID
    fragment = vec4(texture(images, vec3(uv, layer)).rgb * color.rgb, 1.0);
#else
    vec4 texel = texture(images, vec3(uv + waves * 0.06 * sin(uv.yx * 6.2831853 + seconds * 1.5), layer));
#ifdef CUT_OUT
    if (texel.a < 0.5) {
        discard;
    }
    texel.a = 1.0;
#endif
    fragment = texel * color;
#endif
#ifdef LIT
    fragment.rgb *= texture(lightmap, lightUv).rgb;
#endif
#ifdef FOG
    fragment.rgb = mix(min(fragment.rgb, 1.0), fogTint, clamp(fog, 0.0, 1.0));
#endif
#ifdef EDITING
    // Dark on a light material, and light on a dark one.
    fragment.rgb = mix(fragment.rgb, vec3(step(fragment.g, 0.25) * 0.6), 0.17 * gridLines());
#endif
#ifdef SLOPES
    // The triangle's own normal, which is what the player meets. Walls and ceilings are left as they are.
    float upward = normalize(cross(dFdx(fromEye), dFdy(fromEye))).y;
    if (upward > 0.02 && upward < leastGroundNormalY) {
        fragment.rgb = mix(fragment.rgb, vec3(0.94, 0.27, 0.27), 0.5);
    }
#endif
}
