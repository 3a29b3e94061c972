// Package job runs fits so that no work is lost, for the command, the notebook,
// sweeps and studies alike.
//
// One loop samples and makes checkpoints. They go to a [Store] under the fit's
// key ([Stored]), or to a folder of results ([InFolder]). [Each] shares the
// cores among many fits.
package job
