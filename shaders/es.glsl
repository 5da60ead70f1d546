#version 300 es
#ifdef GL_ANGLE_clip_cull_distance
#extension GL_ANGLE_clip_cull_distance : enable
#endif
precision highp float;
precision highp int;
precision highp sampler2D;
// It only saves work: every shader that has it gives w = 1.
#define noperspective
