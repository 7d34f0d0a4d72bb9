"""Central Brain. The public interface is `central_brain.api.call`; every other name is internal."""
