// Written by `npm run generate` from the server's OpenAPI document. Do not edit.
export interface paths {
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Session
         * @description Who the caller is. 401 means that a key is needed.
         */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Exchange a key for a cookie that scripts cannot read, and that other sites cannot use.
         */
        post: operations["sign_in"];
        /**
         * Sign Out
         * @description End the session, so that no copy of its cookie works, and empty the browser's cache.
         */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Analyses
         * @description The caller's analyses, without their results.
         */
        get: operations["list_analyses"];
        put?: never;
        /**
         * Create Analysis
         * @description Upload a file, or give a video's link, and queue its analysis.
         *
         *     A file that cannot be analysed is refused at once. A link is fetched as the job's first stage.
         */
        post: operations["create_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/reanalyze": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reanalyze
         * @description Queue a new analysis of the same file, which decodes nothing again.
         *
         *     Options that are left out stay as they were. The first analysis keeps its result and its edits.
         */
        post: operations["reanalyze"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/refine": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Refine Analysis
         * @description Queue a new revision of this video's tree, in which corrections stay and the rest is redone.
         *
         *     Options that are left out stay as they are. The answer names the job, which is followed,
         *     cancelled and retried like an analysis.
         */
        post: operations["refine_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Analysis
         * @description An analysis and, once it is done, its result. Send `ETag` as `If-Match` to edit that.
         */
        get: operations["get_analysis"];
        put?: never;
        post?: never;
        /**
         * Delete Analysis
         * @description Delete an analysis, stopping it if need be. The last analysis of a file takes it along.
         */
        delete: operations["delete_analysis"];
        options?: never;
        head?: never;
        /**
         * Rename Analysis
         * @description Change the title. The result's `source` stays the file's name.
         */
        patch: operations["rename_analysis"];
        trace?: never;
    };
    "/api/v1/analyses/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow Analysis
         * @description Server-sent events: the state now, and at each change. Ends when the analysis does.
         */
        get: operations["follow_analysis"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Analysis
         * @description Stop an analysis that is queued or running. The file is kept, so it can be retried.
         */
        post: operations["cancel_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Analysis
         * @description Queue a failed or cancelled analysis again. It resumes from its last finished stage.
         */
        post: operations["retry_analysis"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/media": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Media
         * @description The file; or, once `playback` is ready, a copy that browsers play if they cannot play it.
         */
        get: operations["get_media"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/thumbnail": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Thumbnail
         * @description The picture at any second, upright.
         */
        get: operations["get_thumbnail"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/filmstrip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Filmstrip
         * @description Evenly spaced pictures, ten to a row. Tile i shows second (i + 0.5) * length / tiles.
         */
        get: operations["get_filmstrip"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/concepts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Concepts
         * @description The current tree, or an earlier one.
         */
        get: operations["get_concepts"];
        /**
         * Save Concepts
         * @description Save a corrected tree as a new revision. The model's answer is kept.
         */
        put: operations["save_concepts"];
        post?: never;
        /**
         * Reset Concepts
         * @description Return to the model's latest answer, as a new revision. Earlier revisions are kept.
         */
        delete: operations["reset_concepts"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Revisions
         * @description Every saved revision. `/concepts?revision=` gives its tree.
         */
        get: operations["list_revisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/revisions/{revision}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore Revision
         * @description Return to an earlier tree, and to the options that it had, as a new revision.
         */
        post: operations["restore_revision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/concepts/{concept_id}/regenerated": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Regenerated
         * @description Of a concept in a video's current tree.
         */
        get: operations["get_regenerated"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/recipes/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Paste
         * @description Read a recipe as `commentary` is read. Nothing is stored, and nothing is fetched.
         */
        post: operations["read_paste"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/walkthrough": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Walkthrough
         * @description The current tree as instructions, with its amounts scaled and its times marked.
         */
        get: operations["get_walkthrough"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/formats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Formats
         * @description The formats that analyses can be exported in.
         */
        get: operations["list_formats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Analysis
         * @description The current tree, with edits and names applied.
         */
        get: operations["export_analysis"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Analyses
         * @description Several analyses as one file. The header `Conceptree-Skipped` counts those left out.
         *
         *     `Conceptree-Skipped-Reasons` names the first few and says why, as percent-encoded lines.
         */
        get: operations["export_analyses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search
         * @description Find moments by their captions, speech, text on screen and picture, and titles too.
         */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/concepts/{concept_id}/similar": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Similar Concepts
         * @description More like this: the same activity in each other video or game that has it.
         */
        get: operations["similar_concepts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/similarity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Similarity
         * @description The video's self-similarity, from the embeddings that its analysis saw.
         */
        get: operations["get_similarity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Concept Types
         * @description Your concepts grouped by type, each group with a name and examples.
         */
        get: operations["list_concept_types"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-types/{checkpoint}/{concept_type}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Concept Type
         * @description A type, and the types around it in your library.
         */
        get: operations["get_concept_type"];
        /**
         * Rename Concept Type
         * @description Caption this type in all your analyses and exports, but where you captioned one yourself.
         */
        put: operations["rename_concept_type"];
        post?: never;
        /**
         * Unname Concept Type
         * @description Show the model's captions for this type again.
         */
        delete: operations["unname_concept_type"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-types/{checkpoint}/{concept_type}/occurrences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Occurrences
         * @description Every place where it is done, with what is done and said there.
         */
        get: operations["list_occurrences"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-types/{checkpoint}/{concept_type}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Members
         * @description Every concept that a name for this type would show on.
         */
        get: operations["list_members"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-map/videos": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Draw Videos
         * @description The most widespread steps, from `offset` on; or those around one type.
         */
        get: operations["draw_videos"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-map/chess": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Draw Chess
         * @description The most played families, from `offset` on; or what is around one opening or group.
         */
        get: operations["draw_chess"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-map/chess/openings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Openings
         * @description The book's families; or, with `name`, its families and variations.
         */
        get: operations["list_openings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-map/chess/concept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Chess Concept
         * @description An opening or a group of moves, with what lies above, below, before and after it.
         */
        get: operations["read_chess_concept"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/concept-map/chess/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Games Of Concept
         * @description Your games of an opening; or those that play a group before their twentieth move ends.
         */
        get: operations["list_games_of_concept"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/teachings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Teachings
         * @description Your latest teachings.
         */
        get: operations["list_teachings"];
        put?: never;
        /**
         * Create Teaching
         * @description Queue the making of a checkpoint of your own, and the labelling of your other videos.
         *
         *     Each gets a new revision, in which every correction stays.
         */
        post: operations["create_teaching"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/teachings/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Teaching
         * @description Its progress, and the videos that it labels, in the order in which to review them.
         */
        get: operations["get_teaching"];
        put?: never;
        post?: never;
        /**
         * Delete Teaching
         * @description Stop it, and delete its checkpoint. The trees that it made stay.
         */
        delete: operations["delete_teaching"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/teachings/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Teaching
         * @description Stop it, unless it has ended. Videos that it has labelled stay so.
         */
        post: operations["cancel_teaching"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/comparison": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Comparison
         * @description Each recording's order and durations, and what it skipped or did out of the usual order.
         */
        get: operations["get_comparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/comparison/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Comparison
         * @description The same as CSV, with a row for each recording and step.
         */
        get: operations["export_comparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Games
         * @description Every game of one upload, repeats included.
         */
        get: operations["list_games"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/games/{game}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Game
         * @description One game's moves and concepts, with the notes of all its copies in any upload.
         */
        get: operations["read_game"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/games/{game}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Game
         * @description One game of an upload.
         */
        get: operations["export_game"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List All Games
         * @description The games of several uploads, each game once.
         */
        get: operations["list_all_games"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/games/tree": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Opening Tree
         * @description Counts and results by family, variation and line.
         */
        get: operations["read_opening_tree"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/games/position": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Position
         * @description The book's moves from a position, and those played in the games, however they came there.
         */
        get: operations["read_position"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/games/mistakes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Mistakes
         * @description Where `player`, or else `colour`, or else White goes wrong, the most worth fixing first.
         */
        get: operations["list_mistakes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/games/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export All Games
         * @description A table of the games, or standard PGN with the opening in its tags and every note kept.
         */
        get: operations["export_all_games"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Players
         * @description The names that `player` can filter by.
         */
        get: operations["list_players"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/label": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Label Game
         * @description Name a game's opening and find its concepts.
         *
         *     A game with a bad move gives the analysis of the moves before it, with `error`.
         */
        post: operations["label_game"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Reviews
         * @description Your latest reviews, and whether there is an engine.
         */
        get: operations["list_reviews"];
        put?: never;
        /**
         * Create Review
         * @description Queue an engine's review of a player's first twenty moves in each game, or of one game.
         */
        post: operations["create_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/reviews/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Review
         * @description Its status and progress.
         */
        get: operations["get_review"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/reviews/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Review
         * @description Stop it, unless it has ended. A new review goes on from there.
         */
        post: operations["cancel_review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/analyses/{id}/games/{game}/evaluations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Evaluations
         * @description One game's evaluations, with the gaps filled as far as reviews have come.
         */
        get: operations["read_evaluations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/judge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Judge Move
         * @description Ask the engine whether a move is good. Nothing is stored.
         */
        post: operations["judge_move"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Imports
         * @description The last import of each player, game and study.
         */
        get: operations["list_imports"];
        put?: never;
        /**
         * Create Import
         * @description Queue a job that adds a player's games, or one game or study. Only what is new is fetched.
         */
        post: operations["create_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/imports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Import
         * @description Its status and progress.
         */
        get: operations["get_import"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/chess/imports/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Import
         * @description Stop it, unless it has ended. What has arrived is kept, and a new one goes on from there.
         */
        post: operations["cancel_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/checkpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Checkpoints
         * @description The shipped checkpoints, those under the data folder's checkpoints/, and your taught ones.
         */
        get: operations["get_checkpoints"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Health
         * @description Liveness: answers whenever the process does, even while the database is away.
         */
        get: operations["get_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Readiness
         * @description Readiness: the database and the storage take writes. With no worker, uploads wait for one.
         */
        get: operations["get_readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Metrics
         * @description Prometheus metrics: this process's requests, and the queue. Only an operator sees others'.
         */
        get: operations["get_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Accepted
         * @description An analysis that was queued. `Location` has its address.
         */
        Accepted: {
            /**
             * Id
             * @example 3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25
             */
            id: string;
            /**
             * Status
             * @example queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
        };
        /**
         * AnalysisDetail
         * @description An analysis with its result.
         */
        AnalysisDetail: {
            /**
             * Id
             * @example 3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25
             */
            id: string;
            /**
             * Status
             * @example queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /** @description Null unless it is running. */
            progress: components["schemas"]["StageProgress"] | null;
            /** @description Null unless it failed. */
            error: components["schemas"]["Notice"] | null;
            /**
             * Drafts
             * @description Rises whenever there is a new draft.
             */
            drafts: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Title
             * @example Pizza bread
             */
            title: string;
            /**
             * Source
             * @description The file's name, or the link.
             * @example pizza_bread.mp4
             */
            source: string;
            /**
             * Reference
             * @description The caller's own id, as it was uploaded.
             */
            reference: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Finished At */
            finished_at: string | null;
            /**
             * Length
             * @description Seconds or plies.
             * @example 59.3
             */
            length: number | null;
            /**
             * Concept Count
             * @description How many high concepts it has.
             * @example 8
             */
            concept_count: number | null;
            /**
             * Confidence
             * @description The high concepts' mean.
             * @example 0.71
             */
            confidence: number | null;
            /**
             * Summary
             * @description Chess: the opening, or the number of games.
             */
            summary: string | null;
            /**
             * Thumbnail
             * @description The address of a picture.
             */
            thumbnail: string | null;
            preview: components["schemas"]["Preview"] | null;
            /**
             * Revision
             * @description Rises whenever the tree comes to read differently.
             */
            revision: number;
            /**
             * Edited
             * @description Whether the tree holds a person's corrections.
             */
            edited: boolean;
            /**
             * Reanalysis Of
             * @description The analysis that this one was made from.
             */
            reanalysis_of: string | null;
            options: components["schemas"]["AnalysisOptions"];
            /**
             * Result
             * @description Null until it is done. Edits are applied.
             */
            result: (components["schemas"]["VideoAnalysis"] | components["schemas"]["GameAnalysis"] | components["schemas"]["GamesSummary"]) | null;
            /** @description An early tree, while a video is running. */
            draft: components["schemas"]["VideoAnalysis"] | null;
            /**
             * Playback
             * @description Whether browsers can play /media yet. Null for games, for subtitles alone, and until a link's video has come.
             */
            playback: ("preparing" | "ready" | "failed") | null;
            /** Has Picture */
            has_picture: boolean;
            /**
             * Refinement
             * @description The id of a refinement that is queued or running.
             */
            refinement: string | null;
        };
        /**
         * AnalysisEntry
         * @description An analysis as a list shows it. What is taken from the result is null until it is done.
         */
        AnalysisEntry: {
            /**
             * Id
             * @example 3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25
             */
            id: string;
            /**
             * Status
             * @example queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /** @description Null unless it is running. */
            progress: components["schemas"]["StageProgress"] | null;
            /** @description Null unless it failed. */
            error: components["schemas"]["Notice"] | null;
            /**
             * Drafts
             * @description Rises whenever there is a new draft.
             */
            drafts: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Title
             * @example Pizza bread
             */
            title: string;
            /**
             * Source
             * @description The file's name, or the link.
             * @example pizza_bread.mp4
             */
            source: string;
            /**
             * Reference
             * @description The caller's own id, as it was uploaded.
             */
            reference: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Finished At */
            finished_at: string | null;
            /**
             * Length
             * @description Seconds or plies.
             * @example 59.3
             */
            length: number | null;
            /**
             * Concept Count
             * @description How many high concepts it has.
             * @example 8
             */
            concept_count: number | null;
            /**
             * Confidence
             * @description The high concepts' mean.
             * @example 0.71
             */
            confidence: number | null;
            /**
             * Summary
             * @description Chess: the opening, or the number of games.
             */
            summary: string | null;
            /**
             * Thumbnail
             * @description The address of a picture.
             */
            thumbnail: string | null;
            preview: components["schemas"]["Preview"] | null;
            /**
             * Revision
             * @description Rises whenever the tree comes to read differently.
             */
            revision: number;
            /**
             * Edited
             * @description Whether the tree holds a person's corrections.
             */
            edited: boolean;
            /**
             * Reanalysis Of
             * @description The analysis that this one was made from.
             */
            reanalysis_of: string | null;
        };
        /**
         * AnalysisOptions
         * @description The options of `conceptree analyze` that apply to one file.
         */
        AnalysisOptions: {
            /**
             * Commentary
             * @description A recipe to align to the video, or its chapters as "0:00 Intro" lines.
             */
            commentary?: string | null;
            /**
             * Speech
             * @description Use subtitles or transcribed speech.
             * @default true
             */
            speech?: boolean;
            /**
             * Language
             * @description The speech's language code; else detected.
             */
            language?: string | null;
            /**
             * Detail
             * @description 2 gives about twice as many concepts.
             * @default 1
             */
            detail?: number;
            /**
             * Steps
             * @description How many steps to find.
             */
            steps?: number | null;
            /**
             * Spans
             * @description The high concepts' [start, end] seconds, if known.
             */
            spans?: [
                number,
                number
            ][] | null;
            /**
             * Checkpoint
             * @description An id from /checkpoints.
             */
            checkpoint?: string | null;
        };
        /**
         * AnalysisState
         * @description Where an analysis is. It always ends as done, failed or cancelled.
         */
        AnalysisState: {
            /**
             * Id
             * @example 3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25
             */
            id: string;
            /**
             * Status
             * @example queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /** @description Null unless it is running. */
            progress: components["schemas"]["StageProgress"] | null;
            /** @description Null unless it failed. */
            error: components["schemas"]["Notice"] | null;
            /**
             * Drafts
             * @description Rises whenever there is a new draft.
             */
            drafts: number;
        };
        /**
         * Branch
         * @description A family, a variation of a family, or a line of a variation.
         */
        Branch: {
            /** Games */
            games: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Losses */
            losses: number;
            /** Unfinished */
            unfinished: number;
            /**
             * Score
             * @description Points per finished game, from 0 to 1.
             */
            score: number | null;
            /**
             * Name
             * @description Empty for the games that have no name at this level.
             */
            name: string;
            /**
             * Colour
             * @description The player's, where the colours are apart.
             */
            colour: ("white" | "black") | null;
            /**
             * Expected Score
             * @description What the ratings expect of the finished games. One without both counts as 0.5.
             */
            expected_score: number | null;
            /**
             * Points Lost
             * @description Points short of that. Negative if there were more.
             */
            points_lost: number;
            /**
             * Eco
             * @description The ECO codes of its games.
             */
            eco: string[];
            /** Children */
            children: components["schemas"]["Branch"][];
        };
        /**
         * Caution
         * @description What one is told not to do, or to watch for, and the second at which that is told.
         */
        Caution: {
            /** Text */
            text: string;
            /** Start */
            start: number;
        };
        /** CheckpointEntry */
        CheckpointEntry: {
            /**
             * Id
             * @example video-3f9a1c
             */
            id: string;
            /**
             * Name
             * @description Its folder and file.
             * @example tanks/video.safetensors
             */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Encoder
             * @example google/siglip-base-patch16-224
             */
            encoder: string;
            /**
             * Default
             * @description Whether it is used when none is named.
             */
            default: boolean;
        };
        /**
         * ChessConcept
         * @description A family or a variation, whose address is its `name`; or a group: `moves` and `start`.
         */
        ChessConcept: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "family" | "variation" | "group";
            /**
             * Name
             * @description An opening's whole name, or a group's moves.
             */
            name: string;
            /**
             * Moves
             * @description From the first move of a game to the concept's last.
             */
            moves: string[];
            /**
             * Start
             * @description A group's first index in `moves`; 0 for an opening.
             */
            start: number;
            /**
             * Fen
             * @description The position after `moves`.
             */
            fen: string;
            /**
             * Squares
             * @description Where a group's men went, or an opening's last did.
             */
            squares: string[];
            /**
             * Lines
             * @description The book's names that lie within it, or that play the group.
             */
            lines: number;
            games: components["schemas"]["Tally"];
        };
        /**
         * ChessConceptInContext
         * @description Beside a group, `lines` and `games` count only those that also play that group.
         */
        ChessConceptInContext: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "family" | "variation" | "group";
            /**
             * Name
             * @description An opening's whole name, or a group's moves.
             */
            name: string;
            /**
             * Moves
             * @description From the first move of a game to the concept's last.
             */
            moves: string[];
            /**
             * Start
             * @description A group's first index in `moves`; 0 for an opening.
             */
            start: number;
            /**
             * Fen
             * @description The position after `moves`.
             */
            fen: string;
            /**
             * Squares
             * @description Where a group's men went, or an opening's last did.
             */
            squares: string[];
            /**
             * Lines
             * @description The book's names that lie within it, or that play the group.
             */
            lines: number;
            games: components["schemas"]["Tally"];
            /**
             * Caption
             * @description An opening's ECO code, or what happens in a group.
             */
            caption: string;
            /**
             * Parents
             * @description What an opening lies within; or the families that play a group.
             */
            parents: components["schemas"]["ChessConcept"][];
            /**
             * Variations
             * @description An opening's; or the broadest openings whose lines play a group.
             */
            variations: components["schemas"]["ChessConcept"][];
            /**
             * Groups
             * @description Those of an opening's line, in order.
             */
            groups: components["schemas"]["ChessConcept"][];
            /** Before */
            before: components["schemas"]["ChessConcept"][];
            /** After */
            after: components["schemas"]["ChessConcept"][];
            /** Regenerated */
            regenerated: components["schemas"]["ChessWords"][];
        };
        /**
         * ChessConceptPage
         * @description The most played first, and then the largest in the book.
         */
        ChessConceptPage: {
            /** Items */
            items: components["schemas"]["ChessConcept"][];
            /** Total */
            total: number;
        };
        /**
         * ChessLink
         * @description Places in the picture's `concepts`.
         */
        ChessLink: {
            /** Parent */
            parent: number;
            /** Child */
            child: number;
        };
        /**
         * ChessPicture
         * @description Families, over variations, over the groups of moves that their lines play.
         */
        ChessPicture: {
            /** Concepts */
            concepts: components["schemas"]["ChessConcept"][];
            /** Links */
            links: components["schemas"]["ChessLink"][];
            /**
             * Chosen
             * @description The place of the concept that was asked for.
             */
            chosen: number | null;
            /**
             * Total
             * @description The book's families.
             */
            total: number;
            /**
             * Games
             * @description Your games that pass the filters.
             */
            games: number;
        };
        /**
         * ChessWords
         * @description Words that the network writes from the positions alone. They may be wrong.
         */
        ChessWords: {
            /** Words */
            words: string;
            /**
             * Opening
             * @description The opening that they name, if any.
             */
            opening: string | null;
        };
        /**
         * Clip
         * @description One occurrence of a type.
         */
        Clip: {
            /** Analysis Id */
            analysis_id: string;
            /** Title */
            title: string;
            /** Source */
            source: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Concept Id
             * @description Null in a gap between steps, and for a title.
             */
            concept_id: string | null;
            /** Caption */
            caption: string | null;
            /** Start */
            start: number;
            /** End */
            end: number;
            /**
             * Thumbnail
             * @description The address of a picture.
             */
            thumbnail: string | null;
            /**
             * Playable
             * @description Whether the analysis's /media has something to play.
             */
            playable: boolean;
            /**
             * Step
             * @description Of an action: its step's caption.
             */
            step: string | null;
            /**
             * Actions
             * @description Of a step: its actions' captions.
             */
            actions: string[];
            /**
             * Said
             * @description The start of what is said in it.
             */
            said: string;
        };
        /**
         * Clips
         * @description One from each file first.
         */
        Clips: {
            /** Items */
            items: components["schemas"]["Clip"][];
            /** Total */
            total: number;
        };
        /** ComparedRecording */
        ComparedRecording: {
            /** Length */
            length: number;
            /** Timeline */
            timeline: components["schemas"]["Stretch"][];
            /**
             * Steps
             * @description One for each of the comparison's `steps`.
             */
            steps: components["schemas"]["Performance"][];
            /**
             * Only Here
             * @description Its steps that no other recording has, and such actions of its other steps.
             */
            only_here: components["schemas"]["Stretch"][];
            /** Analysis Id */
            analysis_id: string;
            /** Title */
            title: string;
        };
        /** Comparison */
        Comparison: {
            /**
             * Steps
             * @description Their names, in the usual order.
             */
            steps: string[];
            /** Recordings */
            recordings: components["schemas"]["ComparedRecording"][];
            /**
             * Steps Left Out
             * @description The rarest, beyond a table of 50,000 cells.
             */
            steps_left_out: number;
            /**
             * Left Out
             * @description With `partial`: each video, and why.
             */
            left_out: components["schemas"]["LeftOutVideo"][];
        };
        /**
         * Concept
         * @description A half-open span with a caption. The children of a high concept tile it.
         */
        Concept: {
            /** Id */
            id: string;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Caption */
            caption: string;
            /**
             * Caption Source
             * @enum {string}
             */
            caption_source: "generated" | "commentary" | "speech" | "screen" | "moves" | "user" | "concept_type" | "none";
            /** Confidence */
            confidence: number;
            /**
             * Concept Type
             * @description The same wherever the concept recurs.
             */
            concept_type: string;
            /**
             * Children
             * @default []
             */
            children: components["schemas"]["Concept"][];
            /**
             * Evidence
             * @description Video: what the caption rests on.
             */
            evidence?: components["schemas"]["Evidence"][] | null;
            /**
             * Cautions
             * @description Video: what not to do here, or to watch for.
             */
            cautions?: components["schemas"]["Caution"][] | null;
            /**
             * Key Frame
             * @description Video: the second that shows the concept best.
             */
            key_frame?: number | null;
            /**
             * Picture
             * @description The second that a person chose as its key frame.
             */
            picture?: number | "none" | null;
            /**
             * Thumbnail
             * @description Video, over REST: the address of its picture.
             */
            thumbnail?: string | null;
            /**
             * Type Name
             * @description In a library: its type's name, shown as `caption`.
             */
            type_name?: string | null;
            /**
             * Own Caption
             * @description With `type_name`: the caption under that name.
             */
            own_caption?: string | null;
            /**
             * Shared With
             * @description Chess: other openings that use these moves.
             */
            shared_with?: string[] | null;
        };
        /** ConceptAddress */
        ConceptAddress: {
            /** Analysis Id */
            analysis_id: string;
            /** Concept Id */
            concept_id: string;
        };
        /**
         * ConceptType
         * @description A type, with examples from different files.
         */
        ConceptType: {
            /**
             * Checkpoint
             * @description Of a type that several checkpoints give: one of them.
             */
            checkpoint: string;
            /** Concept Type */
            concept_type: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Level
             * @enum {string}
             */
            level: "high" | "low";
            /**
             * Name
             * @description The name that you gave it; else its own, or its commonest caption.
             */
            name: string;
            /** Renamed */
            renamed: boolean;
            /**
             * Count
             * @description How many concepts have this type.
             */
            count: number;
            /**
             * Analyses
             * @description How many different videos or games hold it.
             */
            analyses: number;
            /** Examples */
            examples: components["schemas"]["Place"][];
        };
        /**
         * ConceptTypeInContext
         * @description A type with its ten commonest neighbours of each kind, the commonest first.
         */
        ConceptTypeInContext: {
            /**
             * Checkpoint
             * @description Of a type that several checkpoints give: one of them.
             */
            checkpoint: string;
            /** Concept Type */
            concept_type: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Level
             * @enum {string}
             */
            level: "high" | "low";
            /**
             * Name
             * @description The name that you gave it; else its own, or its commonest caption.
             */
            name: string;
            /** Renamed */
            renamed: boolean;
            /**
             * Count
             * @description How many concepts have this type.
             */
            count: number;
            /**
             * Analyses
             * @description How many different videos or games hold it.
             */
            analyses: number;
            /** Examples */
            examples: components["schemas"]["Place"][];
            /**
             * Parents
             * @description The steps that it is an action of.
             */
            parents: components["schemas"]["Neighbour"][];
            /**
             * Children
             * @description Its actions.
             */
            children: components["schemas"]["Neighbour"][];
            /**
             * Before
             * @description What comes just before it, on its level.
             */
            before: components["schemas"]["Neighbour"][];
            /**
             * After
             * @description What comes just after it.
             */
            after: components["schemas"]["Neighbour"][];
            /**
             * Related
             * @description Types that share an act and its thing with it, the likest first. `count` is of all their concepts.
             */
            related: components["schemas"]["Neighbour"][];
            duration: components["schemas"]["Duration"];
        };
        /**
         * ConceptTypes
         * @description Most widespread first.
         */
        ConceptTypes: {
            /** Items */
            items: components["schemas"]["ConceptType"][];
            /** Total */
            total: number;
        };
        /**
         * Duration
         * @description Seconds of video, or plies. Half of a type's concepts lie between the quartiles.
         */
        Duration: {
            /** Lower Quartile */
            lower_quartile: number;
            /** Median */
            median: number;
            /** Upper Quartile */
            upper_quartile: number;
        };
        /**
         * EditedCaution
         * @description A caution to save. It goes to the step in which it is told.
         */
        EditedCaution: {
            /**
             * Text
             * @example do not use ice
             */
            text: string;
            /** Start */
            start: number;
        };
        /**
         * EditedConcept
         * @description A concept to save. Other fields of a concept may be sent too, and are worked out again.
         */
        EditedConcept: {
            /**
             * Id
             * @description Any that is unique in the tree.
             */
            id: string;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Caption */
            caption: string;
            /**
             * Caption Source
             * @description Only `none` is heeded: it marks a new concept's caption as a placeholder.
             */
            caption_source?: ("generated" | "commentary" | "speech" | "screen" | "moves" | "user" | "concept_type" | "none") | null;
            /**
             * Regenerated
             * @description A new `caption` is one of the model's other wordings, and not your own.
             * @default false
             */
            regenerated?: boolean;
            /**
             * Type Name
             * @description As it was read. A `caption` that still equals it is not your own.
             */
            type_name?: string | null;
            /**
             * Own Caption
             * @description As it was read.
             */
            own_caption?: string | null;
            /**
             * Cautions
             * @description If absent, they stay as they are. Send `[]` to remove a step's last one.
             */
            cautions?: components["schemas"]["EditedCaution"][] | null;
            /**
             * Picture
             * @description Any second of the video, `none`, or null for the model's choice. If absent, it stays as it is.
             */
            picture?: number | "none" | null;
            /**
             * Children
             * @default []
             */
            children?: components["schemas"]["EditedConcept"][];
        };
        /**
         * EditedIngredient
         * @description An ingredient to save. Its name, amount and unit are worked out from its text.
         */
        EditedIngredient: {
            /**
             * Text
             * @example 8 oz cream cheese
             */
            text: string;
            /** Start */
            start?: number | null;
        };
        /**
         * Edits
         * @description The whole tree, as it should be.
         */
        Edits: {
            /** Concepts */
            concepts: components["schemas"]["EditedConcept"][];
            /**
             * Ingredients
             * @description A video's whole list. If absent, it stays as it is.
             */
            ingredients?: components["schemas"]["EditedIngredient"][] | null;
            /**
             * Amend
             * @description Replace the latest revision, if that is an edit, in place of adding one.
             * @default false
             */
            amend?: boolean;
        };
        /**
         * Evaluations
         * @description A game's graph.
         */
        Evaluations: {
            /**
             * Evaluations
             * @description After each ply, in pawns for White: the PGN's, or else a review's, or null.
             */
            evaluations: (number | null)[];
        };
        /**
         * Evidence
         * @description What a caption rests on: a stretch of the video, and its words or what was seen in it.
         */
        Evidence: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "speech" | "screen" | "recipe" | "chapter" | "picture";
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Text */
            text: string;
        };
        /**
         * ExportFormat
         * @description A value for `format`, and the kinds of analysis that it suits.
         */
        ExportFormat: {
            /**
             * Name
             * @enum {string}
             */
            name: "json" | "csv" | "vtt" | "srt" | "youtube" | "video" | "card" | "markdown" | "markdown-zip" | "recipe" | "label-studio" | "elan" | "collection" | "vectors" | "pgn";
            /** Title */
            title: string;
            /** Extension */
            extension: string;
            /** Kinds */
            kinds: ("video" | "chess")[];
            /**
             * Analyses
             * @description For how many of the finished analyses it is of use.
             */
            analyses: number;
        };
        /** ExportFormats */
        ExportFormats: {
            /** Items */
            items: components["schemas"]["ExportFormat"][];
        };
        /**
         * GameAnalysis
         * @description A game's opening, variations and groups of moves.
         */
        GameAnalysis: {
            /**
             * Schema Version
             * @default 1
             * @constant
             */
            schema_version: 1;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "chess";
            /** Source */
            source: string;
            /** Checkpoint */
            checkpoint: string;
            /**
             * Unit
             * @default ply
             * @constant
             */
            unit: "ply";
            /** Length */
            length: number;
            /**
             * Warnings
             * @default []
             */
            warnings: components["schemas"]["Notice"][];
            /** Concepts */
            concepts: components["schemas"]["Concept"][];
            /**
             * Game
             * @description The game's place in its file, from 1.
             * @default 1
             */
            game: number;
            /**
             * Moves
             * @description The main line in English SAN.
             */
            moves: string[];
            /**
             * Tags
             * @default {}
             */
            tags: {
                [key: string]: string;
            };
            /**
             * Result
             * @description 1-0, 0-1 or 1/2-1/2, as tagged or as written.
             */
            result: string | null;
            opening: components["schemas"]["Opening"] | null;
            /**
             * Trail
             * @description Each named position on the way, in order.
             * @default []
             */
            trail: components["schemas"]["Opening"][];
            /**
             * Candidates
             * @description The three likeliest labels, best first.
             * @default []
             */
            candidates: components["schemas"]["Opening"][];
            /**
             * Left Theory
             * @description Index in `moves` of the first move after the last position on a named line.
             */
            left_theory: number | null;
            /**
             * Next Moves
             * @description The book's moves from the last position.
             * @default []
             */
            next_moves: components["schemas"]["NextMove"][];
            /** @description For a last position that has no name. */
            nearest: components["schemas"]["NearName"] | null;
            /**
             * Shared Lines
             * @description The lines behind `shared_with`.
             * @default []
             */
            shared_lines: components["schemas"]["SharedLine"][];
            /**
             * Notes
             * @description Comments, marks and clocks of the main line.
             * @default []
             */
            notes: components["schemas"]["Note"][];
            /**
             * Side Lines
             * @default []
             */
            side_lines: components["schemas"]["SideLine"][];
            /**
             * Evaluations
             * @description The PGN's `%eval` after each move, in pawns for White; a forced mate is ±100. Empty if the PGN gives none.
             * @default []
             */
            evaluations: (number | null)[];
            /** @description The bad move at which reading stopped. */
            error?: components["schemas"]["Notice"] | null;
            /**
             * Text
             * @description After a bad move in any line: the game as written.
             */
            text?: string | null;
        };
        /**
         * GameAt
         * @description A game, and where in it the position is.
         */
        GameAt: {
            /**
             * Game
             * @description The game's place in its file, from 1.
             */
            game: number;
            /** Tags */
            tags: {
                [key: string]: string;
            };
            /**
             * Result
             * @description 1-0, 0-1, 1/2-1/2 or *.
             */
            result: string;
            /**
             * Length
             * @description The plies of the main line, up to any bad move.
             */
            length: number;
            opening: components["schemas"]["Opening"] | null;
            /** Warnings */
            warnings: components["schemas"]["Notice"][];
            error: components["schemas"]["Notice"] | null;
            /** Analysis Id */
            analysis_id: string;
            /**
             * Colour
             * @description The side of `player`, or else `colour`, or else White.
             * @enum {string}
             */
            colour: "white" | "black";
            /**
             * Outcome
             * @description How the game ended for that side.
             * @enum {string}
             */
            outcome: "win" | "draw" | "loss" | "unfinished";
            /**
             * Ply
             * @description The half-moves played before the position.
             */
            ply: number;
        };
        /**
         * GameEntry
         * @description A game in a list.
         */
        GameEntry: {
            /**
             * Game
             * @description The game's place in its file, from 1.
             */
            game: number;
            /** Tags */
            tags: {
                [key: string]: string;
            };
            /**
             * Result
             * @description 1-0, 0-1, 1/2-1/2 or *.
             */
            result: string;
            /**
             * Length
             * @description The plies of the main line, up to any bad move.
             */
            length: number;
            opening: components["schemas"]["Opening"] | null;
            /** Warnings */
            warnings: components["schemas"]["Notice"][];
            error: components["schemas"]["Notice"] | null;
            /** Analysis Id */
            analysis_id: string;
            /**
             * Colour
             * @description The side of `player`, or else `colour`, or else White.
             * @enum {string}
             */
            colour: "white" | "black";
            /**
             * Outcome
             * @description How the game ended for that side.
             * @enum {string}
             */
            outcome: "win" | "draw" | "loss" | "unfinished";
        };
        /**
         * GamePage
         * @description Part of a list of games.
         */
        GamePage: {
            /** Items */
            items: components["schemas"]["GameEntry"][];
            /**
             * Next Cursor
             * @description Send it as `cursor` for more; null at the end.
             */
            next_cursor: string | null;
            /**
             * Total
             * @description The games on all pages together.
             */
            total: number;
        };
        /**
         * GamesOfConcept
         * @description Those of the latest upload first.
         */
        GamesOfConcept: {
            /** Items */
            items: components["schemas"]["GameAt"][];
            /** Total */
            total: number;
        };
        /**
         * GamesSummary
         * @description What a file of games holds. The games themselves are under `/analyses/{id}/games`.
         */
        GamesSummary: {
            /**
             * Schema Version
             * @default 1
             * @constant
             */
            schema_version: 1;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "games";
            /** Source */
            source: string;
            /** Checkpoint */
            checkpoint: string;
            /**
             * Games
             * @description Every game in the file, repeats and bad ones included.
             */
            games: number;
            /**
             * Named
             * @description Games with an opening name.
             */
            named: number;
            /**
             * With Errors
             * @description Games that could be read only up to a bad move.
             */
            with_errors: number;
            /**
             * Repeats
             * @description Games that already stood earlier in the file.
             */
            repeats: number;
            /**
             * Families
             * @description The ten commonest opening families.
             */
            families: components["schemas"]["NameCount"][];
            /** Warnings */
            warnings: components["schemas"]["Notice"][];
        };
        /** Health */
        Health: {
            /**
             * Status
             * @default ok
             * @constant
             */
            status: "ok";
            /**
             * Version
             * @example 0.2.0
             */
            version: string;
            /**
             * Device
             * @description Where the networks run.
             * @example cpu
             * @example cuda
             */
            device: string;
            /**
             * Models
             * @description Where each model really runs: one that cannot use the GPU takes the CPU.
             * @example {
             *       "unhcle": "cuda",
             *       "whisper": "cpu"
             *     }
             */
            models: {
                [key: string]: string;
            };
        };
        /**
         * Hit
         * @description A place that answers.
         */
        Hit: {
            /** Analysis Id */
            analysis_id: string;
            /** Title */
            title: string;
            /** Source */
            source: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Concept Id
             * @description Null in a gap between steps, and for a title.
             */
            concept_id: string | null;
            /** Caption */
            caption: string | null;
            /** Start */
            start: number;
            /** End */
            end: number;
            /**
             * Thumbnail
             * @description The address of a picture.
             */
            thumbnail: string | null;
            /**
             * Time
             * @description The second, or ply, to jump to.
             */
            time: number;
            /**
             * Score
             * @description For ranking only: it is not a probability.
             */
            score: number;
            /**
             * Matched
             * @description What matched, strongest first.
             */
            matched: ("caption" | "caution" | "speech" | "screen" | "picture" | "title" | "concept_type")[];
            /**
             * Text
             * @description The caution, speech or screen text that matched.
             */
            text: string | null;
        };
        /**
         * Hits
         * @description Best first.
         */
        Hits: {
            /** Items */
            items: components["schemas"]["Hit"][];
            /**
             * Guesses
             * @description A few that rest on a weak likeness alone, such as the picture, or the right thing with another act. They are never in `items`.
             */
            guesses: components["schemas"]["Hit"][];
            /** Warnings */
            warnings: components["schemas"]["Notice"][];
        };
        /**
         * Import
         * @description Whatever has arrived is kept, also if it fails or is cancelled.
         */
        Import: {
            /** Id */
            id: string;
            /**
             * Status
             * @description It is `running` until its games are in the library.
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Site
             * @enum {string}
             */
            site: "lichess" | "chess.com";
            /**
             * Kind
             * @enum {string}
             */
            kind: "player" | "game" | "study";
            /**
             * Player
             * @description Null for a game or a study.
             */
            player: string | null;
            /**
             * Games
             * @description How many new games have arrived. A study counts as one.
             */
            games: number;
            /**
             * Analyses
             * @description The finished uploads that hold them.
             */
            analyses: string[];
            /**
             * Waiting Until
             * @description Set while the site must be left alone.
             */
            waiting_until: string | null;
            /** Warnings */
            warnings: components["schemas"]["Notice"][];
            /** @description Null unless it failed. */
            error: components["schemas"]["Notice"] | null;
        };
        /**
         * ImportRequest
         * @description Either `site` and `player`, or `url`.
         * @example {
         *       "player": "thibault",
         *       "site": "lichess"
         *     }
         */
        ImportRequest: {
            /** Site */
            site?: ("lichess" | "chess.com") | null;
            /**
             * Player
             * @description A user name on that site.
             */
            player?: string | null;
            /**
             * Url
             * @description A profile on either site, or a Lichess game or study.
             */
            url?: string | null;
        };
        /**
         * Imports
         * @description Newest first.
         */
        Imports: {
            /** Items */
            items: components["schemas"]["Import"][];
        };
        /**
         * Ingredient
         * @description Something that goes into the dish.
         */
        Ingredient: {
            /**
             * Name
             * @description In the speaker's or the recipe's words.
             */
            name: string;
            /**
             * Text
             * @description The line as it was given, less its bullet, or as it was said.
             */
            text: string;
            /**
             * Start
             * @description The second at which it is first used, if known.
             */
            start: number | null;
            /**
             * Amount
             * @description Null for a range, which `text` keeps.
             */
            amount: number | null;
            /** Unit */
            unit: string | null;
        };
        /** LabelledVideo */
        LabelledVideo: {
            analysis: components["schemas"]["AnalysisEntry"];
            /** @description Null once another refinement has replaced it. */
            job: components["schemas"]["AnalysisState"] | null;
            /** @description The step to check first. */
            least_sure: components["schemas"]["Place"] | null;
            /**
             * Corrected
             * @description A person named or moved a step, so it can be a lesson.
             */
            corrected: boolean;
        };
        /** LeftOutVideo */
        LeftOutVideo: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /** Analysis Id */
            analysis_id: string;
        };
        /**
         * Member
         * @description A concept of a type, under its own caption.
         */
        Member: {
            /** Analysis Id */
            analysis_id: string;
            /** Title */
            title: string;
            /** Source */
            source: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Concept Id
             * @description Null in a gap between steps, and for a title.
             */
            concept_id: string | null;
            /** Caption */
            caption: string | null;
            /** Start */
            start: number;
            /** End */
            end: number;
            /**
             * Thumbnail
             * @description The address of a picture.
             */
            thumbnail: string | null;
            /**
             * Left Out
             * @description Whether the type's name leaves it out.
             */
            left_out: boolean;
            /**
             * Yours
             * @description You wrote its caption, which no name replaces.
             */
            yours: boolean;
        };
        /** Members */
        Members: {
            /** Items */
            items: components["schemas"]["Member"][];
        };
        /**
         * Mistake
         * @description A move of the player's, in one position, with all the games that have it.
         */
        Mistake: {
            /** Games */
            games: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Losses */
            losses: number;
            /** Unfinished */
            unfinished: number;
            /**
             * Score
             * @description Points per finished game, from 0 to 1.
             */
            score: number | null;
            /** San */
            san: string;
            /** Inaccuracies */
            inaccuracies: number;
            /** Mistakes */
            mistakes: number;
            /** Blunders */
            blunders: number;
            /**
             * Reason
             * @description `bad_move`: the PGN marks it, or its evaluation drops, there or in a review. `left_book`: it leaves the named lines, and the games score 40% or less, which may not be this move's doing.
             * @enum {string}
             */
            reason: "bad_move" | "left_book";
            /**
             * Reached
             * @description The games in which the player had this position.
             */
            reached: number;
            /**
             * Fen
             * @description The position before the move.
             */
            fen: string;
            /**
             * Line
             * @description The moves that lead to it in `example`.
             */
            line: string[];
            example: components["schemas"]["GameAt"];
            /** @description The last name on the way to the position. */
            opening: components["schemas"]["Opening"] | null;
            /**
             * Best
             * @description The engine's move, once a review has come here.
             */
            best: string | null;
            /**
             * Best Line
             * @description `best`, and the play that follows it.
             */
            best_line: string[];
            /**
             * Cost
             * @description The points that a `bad_move` gave away in all its games. Before a review, the least that its grades imply.
             */
            cost: number | null;
        };
        /**
         * Mistakes
         * @description Moves that go wrong, those most worth fixing first.
         */
        Mistakes: {
            /** Items */
            items: components["schemas"]["Mistake"][];
            /**
             * Total
             * @description How many there are in all, whatever `offset` and `limit`.
             */
            total: number;
        };
        /**
         * MoveExample
         * @description A game that reached the position: for each move, the one where it was judged worst.
         */
        MoveExample: {
            /**
             * Game
             * @description The game's place in its file, from 1.
             */
            game: number;
            /** Tags */
            tags: {
                [key: string]: string;
            };
            /**
             * Result
             * @description 1-0, 0-1, 1/2-1/2 or *.
             */
            result: string;
            /**
             * Length
             * @description The plies of the main line, up to any bad move.
             */
            length: number;
            opening: components["schemas"]["Opening"] | null;
            /** Warnings */
            warnings: components["schemas"]["Notice"][];
            error: components["schemas"]["Notice"] | null;
            /** Analysis Id */
            analysis_id: string;
            /**
             * Colour
             * @description The side of `player`, or else `colour`, or else White.
             * @enum {string}
             */
            colour: "white" | "black";
            /**
             * Outcome
             * @description How the game ended for that side.
             * @enum {string}
             */
            outcome: "win" | "draw" | "loss" | "unfinished";
            /**
             * Ply
             * @description The half-moves played before the position.
             */
            ply: number;
            /**
             * San
             * @description Null if the game ended here.
             */
            san: string | null;
        };
        /**
         * Moves
         * @description One game.
         */
        Moves: {
            /**
             * Moves
             * @description A PGN, or bare moves in any usual notation.
             * @example 1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6
             */
            moves: string;
        };
        /**
         * NameCount
         * @description A player or an opening family, and how many games have it.
         */
        NameCount: {
            /** Name */
            name: string;
            /** Games */
            games: number;
        };
        /**
         * NearName
         * @description The named position that an unnamed one resembles most. It is not the game's name.
         */
        NearName: {
            /** Eco */
            eco: string;
            /** Name */
            name: string;
            /**
             * Differences
             * @description How many pieces and pawns stand differently.
             */
            differences: number;
            /**
             * Moves
             * @description A way to the named position.
             */
            moves: string[];
        };
        /**
         * Neighbour
         * @description Another type, and how often it stands in that place.
         */
        Neighbour: {
            /** Checkpoint */
            checkpoint: string;
            /** Concept Type */
            concept_type: string;
            /** Name */
            name: string;
            /** Count */
            count: number;
        };
        /**
         * NextMove
         * @description A move that leads to a position on one of the book's named lines.
         */
        NextMove: {
            /** San */
            san: string;
            /** @description The opening's name once the move is played. */
            opening: components["schemas"]["Opening"] | null;
        };
        /**
         * Note
         * @description What a PGN says after `ply` half-moves.
         */
        Note: {
            /** Ply */
            ply: number;
            /**
             * Nags
             * @description Marks as PGN numbers them: 1 is !, 2 is ?, 4 is ??.
             * @default []
             */
            nags: number[];
            /**
             * Comment
             * @default
             */
            comment: string;
            /**
             * Commands
             * @description Such as `clk` and `eval`, as written.
             * @default {}
             */
            commands: {
                [key: string]: string;
            };
        };
        /**
         * Notice
         * @description A warning or an error: a stable code, and a message for a person.
         */
        Notice: {
            /** Code */
            code: string;
            /** Message */
            message: string;
        };
        /**
         * Opening
         * @description An opening's name in Lichess's spelling, reached after `ply` half-moves.
         */
        Opening: {
            /** Eco */
            eco: string;
            /** Name */
            name: string;
            /** Family */
            family: string;
            /** Variation */
            variation: string | null;
            /** Ply */
            ply: number;
            /** Confidence */
            confidence: number;
        };
        /**
         * OpeningTree
         * @description The tally of all chosen games, and of each family among them.
         */
        OpeningTree: {
            /** Games */
            games: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Losses */
            losses: number;
            /** Unfinished */
            unfinished: number;
            /**
             * Score
             * @description Points per finished game, from 0 to 1.
             */
            score: number | null;
            /** Families */
            families: components["schemas"]["Branch"][];
        };
        /** Page[AnalysisEntry] */
        Page_AnalysisEntry_: {
            /** Items */
            items: components["schemas"]["AnalysisEntry"][];
            /**
             * Next Cursor
             * @description Send it as `cursor` for more; null at the end.
             */
            next_cursor: string | null;
        };
        /** Page[CheckpointEntry] */
        Page_CheckpointEntry_: {
            /** Items */
            items: components["schemas"]["CheckpointEntry"][];
            /**
             * Next Cursor
             * @description Send it as `cursor` for more; null at the end.
             */
            next_cursor: string | null;
        };
        /** Paste */
        Paste: {
            /**
             * Commentary
             * @example 1 onion
             *     Chop the onion.
             *     Fry it in oil.
             */
            commentary: string;
            /**
             * Length
             * @description The video's, for a paste with chapters.
             */
            length?: number | null;
        };
        /**
         * Performance
         * @description How one recording did one step.
         */
        Performance: {
            /**
             * Order
             * @description 1 for its first step; null where it is not done.
             */
            order: number | null;
            /**
             * Start
             * @description Of the first time.
             */
            start: number | null;
            /**
             * Duration
             * @description Seconds, all times together.
             */
            duration: number;
            /** Times */
            times: number;
            /**
             * Skipped
             * @description Most of the others have it, and every step here is surely a different one.
             */
            skipped: boolean;
            /**
             * Out Of Order
             * @description One of the fewest to move to get the usual order.
             */
            out_of_order: boolean;
            /**
             * Not Found
             * @description Most of the others have it. It may be here, unnoticed or by another name.
             */
            not_found: boolean;
        };
        /**
         * Phrase
         * @description Part of a line. A line's phrases, joined with nothing between, are its text.
         */
        Phrase: {
            /** Text */
            text: string;
            /**
             * Role
             * @description `amount` has been scaled. `fixed` is an amount that was not, such as that for each portion. `time` can be a timer.
             * @enum {string}
             */
            role: "words" | "amount" | "fixed" | "time";
            /**
             * Seconds
             * @description Of a time; of a range, the shorter.
             */
            seconds: number | null;
        };
        /**
         * Place
         * @description A span of a video or a game.
         */
        Place: {
            /** Analysis Id */
            analysis_id: string;
            /** Title */
            title: string;
            /** Source */
            source: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Concept Id
             * @description Null in a gap between steps, and for a title.
             */
            concept_id: string | null;
            /** Caption */
            caption: string | null;
            /** Start */
            start: number;
            /** End */
            end: number;
            /**
             * Thumbnail
             * @description The address of a picture.
             */
            thumbnail: string | null;
        };
        /**
         * PlayedMove
         * @description A move, and the games that have it. Faults are the PGN's, or else a review's.
         */
        PlayedMove: {
            /** Games */
            games: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Losses */
            losses: number;
            /** Unfinished */
            unfinished: number;
            /**
             * Score
             * @description Points per finished game, from 0 to 1.
             */
            score: number | null;
            /** San */
            san: string;
            /** Inaccuracies */
            inaccuracies: number;
            /** Mistakes */
            mistakes: number;
            /** Blunders */
            blunders: number;
        };
        /**
         * Players
         * @description Those with the most games come first.
         */
        Players: {
            /** Items */
            items: components["schemas"]["NameCount"][];
        };
        /**
         * PositionReport
         * @description The tally of the games that reach a position within their first twenty moves.
         */
        PositionReport: {
            /** Games */
            games: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Losses */
            losses: number;
            /** Unfinished */
            unfinished: number;
            /**
             * Score
             * @description Points per finished game, from 0 to 1.
             */
            score: number | null;
            /** @description This position's own name. */
            opening: components["schemas"]["Opening"] | null;
            nearest: components["schemas"]["NearName"] | null;
            /**
             * Next Moves
             * @description The book's. Unnamed ones have no `opening`.
             */
            next_moves: components["schemas"]["NextMove"][];
            /**
             * Moves
             * @description The games', the most played first. With `player` and no `colour`, only the player's own.
             */
            moves: components["schemas"]["PlayedMove"][];
            /**
             * Opponent Moves
             * @description With `player` and no `colour`: those of the games in which the opponent is to move here. Results are still the player's.
             */
            opponent_moves: components["schemas"]["PlayedMove"][];
            /**
             * Examples
             * @description For the faulted and the most played moves.
             */
            examples: components["schemas"]["MoveExample"][];
        };
        /**
         * Preview
         * @description A glimpse of a result.
         */
        Preview: {
            /**
             * Title
             * @description From the content: the dish, or the players.
             */
            title: string | null;
            /**
             * Lines
             * @description The first steps, or many games' commonest openings.
             * @default []
             */
            lines: string[];
            /**
             * Board
             * @description A game's last position, as a FEN's first field.
             */
            board: string | null;
            /**
             * Is Recipe
             * @description If a video is not, its card is a guide.
             * @default false
             */
            is_recipe: boolean;
        };
        /** Readiness */
        Readiness: {
            /**
             * Status
             * @default ready
             * @constant
             */
            status: "ready";
            /**
             * Workers
             * @description The device of each live worker.
             * @example [
             *       "cuda"
             *     ]
             */
            workers: string[];
        };
        /** RecipeLine */
        RecipeLine: {
            /** Text */
            text: string;
            /**
             * Role
             * @enum {string}
             */
            role: "step" | "ingredient" | "other";
        };
        /**
         * RecipeReading
         * @description What an analysis would make of a text.
         */
        RecipeReading: {
            /** Title */
            title: string | null;
            /** Servings */
            servings: string | null;
            times: components["schemas"]["RecipeTimes"] | null;
            /**
             * Lines
             * @description In the paste's order, less their marks.
             * @default []
             */
            lines: components["schemas"]["RecipeLine"][];
            /**
             * Chapters
             * @description Only where the paste has no method.
             * @default []
             */
            chapters: components["schemas"]["TimedText"][];
            /**
             * Fault
             * @description Why an analysis would refuse it; else null.
             */
            fault: string | null;
        };
        /**
         * RecipeTimes
         * @description How long a recipe says that it takes, in seconds.
         */
        RecipeTimes: {
            /** Prep */
            prep: number | null;
            /** Cook */
            cook: number | null;
            /** Total */
            total: number | null;
        };
        /**
         * Regenerated
         * @description All are empty for a concept with no English words.
         */
        Regenerated: {
            /**
             * Captions
             * @description Other wordings of it, the best first.
             */
            captions: string[];
            /**
             * Children
             * @description For a step, the actions that the model expects under one like it. They need not be in this video.
             */
            children: string[];
            /**
             * Title
             * @description For a step that the model titled, its title for the actions that it has now.
             */
            title: string | null;
        };
        /** Rename */
        Rename: {
            /**
             * Title
             * @example Pizza bread
             */
            title: string;
        };
        /**
         * Review
         * @description What it finds shows at once among the mistakes, and stays if it is cancelled.
         */
        Review: {
            /**
             * Id
             * @example 3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25
             */
            id: string;
            /**
             * Status
             * @example queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Player */
            player: string[];
            /** Analysis */
            analysis: string[];
            /** Game */
            game: number | null;
            /**
             * Judged
             * @description How many of `moves` are done, also by earlier reviews.
             */
            judged: number;
            /**
             * Moves
             * @description A move that recurs counts once. Null until it starts.
             */
            moves: number | null;
            /** @description Null unless it failed. */
            error: components["schemas"]["Notice"] | null;
        };
        /** ReviewRequest */
        ReviewRequest: {
            /**
             * Player
             * @description One person's names. With none, both sides are reviewed.
             * @default []
             */
            player?: string[];
            /**
             * Analysis
             * @description The uploads; by default, all.
             * @default []
             */
            analysis?: string[];
            /**
             * Game
             * @description Review this game of one upload, to its last move.
             */
            game?: number | null;
        };
        /**
         * Reviews
         * @description Newest first.
         */
        Reviews: {
            /** Items */
            items: components["schemas"]["Review"][];
            /**
             * No Engine
             * @description If the server has no engine: how to get one.
             */
            no_engine: string | null;
        };
        /**
         * Revision
         * @description A tree that was saved.
         */
        Revision: {
            /** Revision */
            revision: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Reset
             * @description Whether it was a return to the model's answer.
             */
            reset: boolean;
            /**
             * Refined
             * @description Whether a refinement made it.
             */
            refined: boolean;
            /**
             * Summary
             * @description What changed.
             * @example Renamed to “dice the onion”
             */
            summary: string;
        };
        /**
         * Revisions
         * @description Newest first.
         */
        Revisions: {
            /** Items */
            items: components["schemas"]["Revision"][];
        };
        /** ScaledIngredient */
        ScaledIngredient: {
            /**
             * Original
             * @description The line before scaling.
             */
            original: string;
            /** Phrases */
            phrases: components["schemas"]["Phrase"][];
            /**
             * Unscaled
             * @description Why some or all of it cannot be scaled; else null.
             */
            unscaled: ("no_amount" | "unclear") | null;
        };
        /**
         * ScaledLine
         * @description A step's caption, an action or a caution.
         */
        ScaledLine: {
            /** Phrases */
            phrases: components["schemas"]["Phrase"][];
            /**
             * Guess
             * @description Whether the model is unsure of it.
             */
            guess: boolean;
        };
        /** ScaledStep */
        ScaledStep: {
            caption: components["schemas"]["ScaledLine"];
            /**
             * Named
             * @description False where nothing says what happens.
             */
            named: boolean;
            /** Actions */
            actions: components["schemas"]["ScaledLine"][];
            /** Cautions */
            cautions: components["schemas"]["ScaledLine"][];
            /**
             * Ingredients
             * @description The places in `ingredients` of those that it uses.
             */
            ingredients: number[];
            /**
             * Start
             * @description Null for a line of the recipe that is not shown.
             */
            start: number | null;
            /** End */
            end: number | null;
            /**
             * Picture
             * @description Its second. Null if a person took it away.
             */
            picture: number | null;
        };
        /** ScaledYield */
        ScaledYield: {
            /**
             * Text
             * @example 6 dozen cookies
             */
            text: string;
            /**
             * Count
             * @description Its number at a factor of 1, if it goes up by ones.
             */
            count: number | null;
            /**
             * Servings
             * @description Whether it counts people.
             */
            servings: boolean;
        };
        /**
         * SelfSimilarity
         * @description How alike each slice of a video looks to every other. A step shows as a bright square.
         */
        SelfSimilarity: {
            /** Size */
            size: number;
            /**
             * Length
             * @description Slice i covers seconds [i, i + 1) * length / size.
             */
            length: number;
            /**
             * Values
             * @description 255 for alike, 0 for the video's most unlike.
             */
            values: number[][];
        };
        /**
         * SharedLine
         * @description A line of another opening that plays a game's group or manoeuvre, in a like position.
         */
        SharedLine: {
            /**
             * Ply
             * @description The half-moves played in the game, the manoeuvre's included.
             */
            ply: number;
            /**
             * Manoeuvre
             * @description What it is called; for a whole group, its moves.
             */
            manoeuvre: string;
            /** Name */
            name: string;
            /** Moves */
            moves: string[];
        };
        /**
         * SideLine
         * @description Moves that could have been played after `start` half-moves of the line that it leaves.
         */
        SideLine: {
            /**
             * Parent
             * @description That line's index in `side_lines`; null: the main one.
             */
            parent: number | null;
            /** Start */
            start: number;
            /**
             * Moves
             * @default []
             */
            moves: string[];
            /**
             * Notes
             * @default []
             */
            notes: components["schemas"]["Note"][];
        };
        /** SignIn */
        SignIn: {
            /**
             * Key
             * @description The secret, without its owner's name.
             */
            key: string;
        };
        /**
         * SignedIn
         * @description Whose analyses the caller sees.
         */
        SignedIn: {
            /**
             * Owner
             * @example local
             */
            owner: string;
            /** Keys Required */
            keys_required: boolean;
        };
        /**
         * StageProgress
         * @description The stage that an analysis is in, and how much of that stage is done.
         */
        StageProgress: {
            /**
             * Stage
             * @example frames
             */
            stage: string;
            /**
             * Fraction
             * @example 0.4
             */
            fraction: number;
        };
        /**
         * Stretch
         * @description A concept on a recording's timeline.
         */
        Stretch: {
            /** Concept Id */
            concept_id: string;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Caption */
            caption: string;
            /**
             * Step
             * @description Its index in `steps`; null if it has none there.
             */
            step: number | null;
        };
        /**
         * Tally
         * @description Results for `player`, or else for `colour`, or else for White.
         */
        Tally: {
            /** Games */
            games: number;
            /** Wins */
            wins: number;
            /** Draws */
            draws: number;
            /** Losses */
            losses: number;
            /** Unfinished */
            unfinished: number;
            /**
             * Score
             * @description Points per finished game, from 0 to 1.
             */
            score: number | null;
        };
        /**
         * Teaching
         * @description It runs until the last video is labelled.
         */
        Teaching: {
            /**
             * Id
             * @example 3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25
             */
            id: string;
            /**
             * Status
             * @example queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed" | "cancelled";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** @description Null unless it is running. */
            progress: components["schemas"]["StageProgress"] | null;
            /** @description Null unless it failed. */
            error: components["schemas"]["Notice"] | null;
            /**
             * Checkpoint
             * @description Its id, for any analysis of yours.
             */
            checkpoint: string | null;
            /**
             * Names
             * @description The steps that it knows.
             */
            names: string[];
            /** Lessons */
            lessons: components["schemas"]["AnalysisEntry"][];
            /**
             * Labelled
             * @description The least sure first.
             */
            labelled: components["schemas"]["LabelledVideo"][];
            /**
             * Unlike
             * @description Left as they were: they show another task.
             */
            unlike: components["schemas"]["AnalysisEntry"][];
        };
        /** TeachingRequest */
        TeachingRequest: {
            /**
             * Lessons
             * @description The analyses whose steps you have corrected.
             */
            lessons: string[];
            /**
             * Targets
             * @description Those to label. Else each that looks like the lessons.
             */
            targets?: string[] | null;
        };
        /**
         * Teachings
         * @description Newest first.
         */
        Teachings: {
            /** Items */
            items: components["schemas"]["Teaching"][];
        };
        /**
         * TimedText
         * @description A line that was spoken, or shown on screen.
         */
        TimedText: {
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Text */
            text: string;
        };
        /**
         * Tree
         * @description An analysis's concepts at one revision.
         */
        Tree: {
            /**
             * Etag
             * @description Send it as If-Match to save a change.
             * @example "3"
             */
            etag: string;
            /** Revision */
            revision: number;
            /**
             * Edited
             * @description False while the tree is the model's own.
             */
            edited: boolean;
            /**
             * Based On
             * @description The refinement under it, as a revision; else 0.
             */
            based_on: number;
            /** Concepts */
            concepts: components["schemas"]["Concept"][];
            /** Ingredients */
            ingredients: components["schemas"]["Ingredient"][];
            /**
             * Unmatched Commentary
             * @description The recipe's lines that are no step.
             */
            unmatched_commentary: string[];
        };
        /** TriedMove */
        TriedMove: {
            /**
             * Fen
             * @description The position before the move.
             */
            fen: string;
            /**
             * San
             * @example Nf3
             */
            san: string;
        };
        /**
         * TypeLink
         * @description An action under a step, both by their places in the picture's lists.
         */
        TypeLink: {
            /** Step */
            step: number;
            /** Action */
            action: number;
            /** Count */
            count: number;
        };
        /** TypeName */
        TypeName: {
            /**
             * Name
             * @example Grate the cheese
             */
            name: string;
            /**
             * Leave Out
             * @description Members that keep their captions. If absent, those that did before.
             */
            leave_out?: components["schemas"]["ConceptAddress"][] | null;
        };
        /**
         * TypePicture
         * @description Steps over their commonest actions, with every link between the two.
         */
        TypePicture: {
            /** Steps */
            steps: components["schemas"]["TypeSummary"][];
            /** Actions */
            actions: components["schemas"]["TypeSummary"][];
            /** Links */
            links: components["schemas"]["TypeLink"][];
            /**
             * Total
             * @description The steps that recur or have an action that does.
             */
            total: number;
            /**
             * Recurring
             * @description Of those, the ones that are in several videos.
             */
            recurring: number;
            /** Videos */
            videos: number;
        };
        /**
         * TypeSummary
         * @description Concepts that are taken to be the same.
         */
        TypeSummary: {
            /**
             * Checkpoint
             * @description Of a type that several checkpoints give: one of them.
             */
            checkpoint: string;
            /** Concept Type */
            concept_type: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "video" | "chess";
            /**
             * Level
             * @enum {string}
             */
            level: "high" | "low";
            /**
             * Name
             * @description The name that you gave it; else its own, or its commonest caption.
             */
            name: string;
            /** Renamed */
            renamed: boolean;
            /**
             * Count
             * @description How many concepts have this type.
             */
            count: number;
            /**
             * Analyses
             * @description How many different videos or games hold it.
             */
            analyses: number;
        };
        /**
         * Verdict
         * @description The engine's word on a move.
         */
        Verdict: {
            /** San */
            san: string;
            /**
             * Grade
             * @enum {string}
             */
            grade: "good" | "inaccuracy" | "mistake" | "blunder";
            /**
             * Cost
             * @description The share of a point that it gives away.
             */
            cost: number;
            /**
             * Reply
             * @description The best play after it.
             */
            reply: string[];
        };
        /**
         * VideoAnalysis
         * @description A video's steps and actions.
         */
        VideoAnalysis: {
            /**
             * Schema Version
             * @default 1
             * @constant
             */
            schema_version: 1;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "video";
            /** Source */
            source: string;
            /** Checkpoint */
            checkpoint: string;
            /**
             * Unit
             * @default second
             * @constant
             */
            unit: "second";
            /** Length */
            length: number;
            /**
             * Warnings
             * @default []
             */
            warnings: components["schemas"]["Notice"][];
            /** Concepts */
            concepts: components["schemas"]["Concept"][];
            /**
             * Transcript
             * @default []
             */
            transcript: components["schemas"]["TimedText"][];
            /**
             * Language
             * @description The transcript's language, where known.
             */
            language: string | null;
            /**
             * Screen Text
             * @default []
             */
            screen_text: components["schemas"]["TimedText"][];
            /**
             * Unmatched Commentary
             * @description Given steps that were not found, or that edits left without a step.
             * @default []
             */
            unmatched_commentary: string[];
            /**
             * Commentary
             * @description If a recipe was used: its steps, in its order.
             * @default []
             */
            commentary: string[];
            /**
             * Title
             * @description That recipe's title, else one that is said.
             */
            title: string | null;
            /**
             * Url
             * @description For a link: the video's page.
             */
            url?: string | null;
            /**
             * Cover
             * @description For a link: the address of the site's picture of it.
             */
            cover?: string | null;
            /**
             * Servings
             * @description Such as `4` or `12 muffins`.
             */
            servings: string | null;
            /** @description The recipe's own. */
            times?: components["schemas"]["RecipeTimes"] | null;
            /**
             * Ingredients
             * @default []
             */
            ingredients: components["schemas"]["Ingredient"][];
        };
        /**
         * Walkthrough
         * @description A video's steps and ingredients, scaled. Times and temperatures never are.
         */
        Walkthrough: {
            /** Title */
            title: string;
            /**
             * Language
             * @description Of the steps, where it is known.
             */
            language: string | null;
            /** Is Recipe */
            is_recipe: boolean;
            /**
             * Picture
             * @description The second that stands for the whole.
             */
            picture: number | null;
            makes: components["schemas"]["ScaledYield"] | null;
            times: components["schemas"]["RecipeTimes"] | null;
            /** Ingredients */
            ingredients: components["schemas"]["ScaledIngredient"][];
            /** Steps */
            steps: components["schemas"]["ScaledStep"][];
        };
        /**
         * ProblemDetails
         * @description An error, as RFC 9457 has it. Programs read `code`; people read `detail`.
         */
        ProblemDetails: {
            /**
             * Type
             * @example about:blank
             */
            type: string;
            /**
             * Title
             * @example Not Found
             */
            title: string;
            /**
             * Status
             * @example 404
             */
            status: number;
            /**
             * Code
             * @example not_found
             */
            code: string;
            /**
             * Detail
             * @example There is no such analysis. It may have been deleted.
             */
            detail: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_analyses: {
        parameters: {
            query?: {
                status?: ("queued" | "running" | "done" | "failed" | "cancelled") | null;
                kind?: ("video" | "chess") | null;
                /** @description Words of its title or its preview's. */
                q?: string;
                /** @description As uploaded. */
                reference?: string | null;
                /** @description `least_confident` lists only those with concepts. */
                order?: "newest" | "least_confident";
                /** @description A page's `next_cursor`. */
                cursor?: string | null;
                /** @description The most items in a page. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AnalysisEntry_"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    create_analysis: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key gives the analysis that the first made. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /**
                     * Format: binary
                     * @description A video, a sound or subtitle file, or a PGN (which may be packed).
                     */
                    file?: string;
                    /**
                     * @description A link to a video, in place of `file`.
                     * @example
                     */
                    url?: string;
                    /**
                     * Commentary
                     * @description A recipe to align to the video, or its chapters as "0:00 Intro" lines.
                     * @example
                     */
                    commentary?: string | null;
                    /**
                     * Speech
                     * @description Use subtitles or transcribed speech.
                     * @default true
                     */
                    speech?: boolean;
                    /**
                     * Language
                     * @description The speech's language code; else detected.
                     * @example
                     */
                    language?: string | null;
                    /**
                     * Detail
                     * @description 2 gives about twice as many concepts.
                     * @default 1
                     */
                    detail?: number;
                    /**
                     * Steps
                     * @description How many steps to find.
                     * @example
                     */
                    steps?: number | null;
                    /**
                     * @description JSON, such as [[0, 12.5], [12.5, 40]].
                     * @example
                     */
                    spans?: string;
                    /**
                     * Checkpoint
                     * @description An id from /checkpoints.
                     * @example
                     */
                    checkpoint?: string | null;
                    /**
                     * Format: binary
                     * @description SRT, WebVTT or ASS, used in place of speech.
                     */
                    subtitles?: string;
                    /**
                     * Title
                     * @description The name in lists; else the file's.
                     * @example
                     */
                    title?: string | null;
                    /**
                     * Webhook Url
                     * @description Gets a signed POST when the analysis ends.
                     * @example
                     */
                    webhook_url?: string | null;
                    /**
                     * Reference
                     * @description Your own id for it, echoed here and in the webhook.
                     * @example
                     */
                    reference?: string | null;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Timeout */
            408: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Insufficient Storage */
            507: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    reanalyze: {
        parameters: {
            query?: never;
            header?: {
                /** @description Repeating a request with the same key gives the analysis that the first made. */
                "idempotency-key"?: string | null;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /**
                     * Commentary
                     * @description A recipe to align to the video, or its chapters as "0:00 Intro" lines.
                     */
                    commentary?: string | null;
                    /**
                     * Speech
                     * @description Use subtitles or transcribed speech.
                     * @default true
                     */
                    speech?: boolean;
                    /**
                     * Language
                     * @description The speech's language code; else detected.
                     */
                    language?: string | null;
                    /**
                     * Detail
                     * @description 2 gives about twice as many concepts.
                     * @default 1
                     */
                    detail?: number;
                    /**
                     * Steps
                     * @description How many steps to find.
                     */
                    steps?: number | null;
                    /**
                     * Spans
                     * @description The high concepts' [start, end] seconds, if known.
                     */
                    spans?: [
                        number,
                        number
                    ][] | null;
                    /**
                     * Checkpoint
                     * @description An id from /checkpoints.
                     */
                    checkpoint?: string | null;
                    /**
                     * Subtitles
                     * @description SRT, WebVTT or ASS, used in place of speech.
                     */
                    subtitles?: string | null;
                    /**
                     * Title
                     * @description The name in lists; else the file's.
                     */
                    title?: string | null;
                    /**
                     * Webhook Url
                     * @description Gets a signed POST when the analysis ends.
                     */
                    webhook_url?: string | null;
                    /**
                     * Reference
                     * @description Your own id for it, echoed here and in the webhook.
                     */
                    reference?: string | null;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unsupported Media Type */
            415: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    refine_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AnalysisOptions"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisDetail"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    delete_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    rename_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rename"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisEntry"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    follow_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    cancel_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisEntry"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    retry_analysis: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AnalysisEntry"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_media: {
        parameters: {
            query?: {
                /** @description Never the copy made for browsers. */
                original?: boolean;
            };
            header?: {
                Range?: string | null;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
            /** @description The range */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Requested Range Not Satisfiable */
            416: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_thumbnail: {
        parameters: {
            query?: {
                /** @description Seconds. */
                at?: number;
                /** @description Pixels. */
                width?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A JPEG */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/jpeg": string;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_filmstrip: {
        parameters: {
            query?: {
                tiles?: number;
                /** @description Of one tile, in pixels. */
                width?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A JPEG */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/jpeg": string;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_concepts: {
        parameters: {
            query?: {
                /** @description 0 is the model's first answer. */
                revision?: number | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tree"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    save_concepts: {
        parameters: {
            query?: never;
            header?: {
                /** @description Required: the ETag of the tree that you edited. */
                "if-match"?: string | null;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Edits"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tree"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Precondition Failed */
            412: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Precondition Required */
            428: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    reset_concepts: {
        parameters: {
            query?: never;
            header?: {
                /** @description Required: the ETag of the tree that you edited. */
                "if-match"?: string | null;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tree"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Precondition Failed */
            412: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Precondition Required */
            428: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_revisions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revisions"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    restore_revision: {
        parameters: {
            query?: never;
            header?: {
                /** @description Required: the ETag of the tree that you edited. */
                "if-match"?: string | null;
            };
            path: {
                /** @description 0 is the model's first answer. */
                revision: number;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tree"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Precondition Failed */
            412: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Precondition Required */
            428: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_regenerated: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                concept_id: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Regenerated"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    read_paste: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Paste"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecipeReading"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_walkthrough: {
        parameters: {
            query?: {
                /** @description 2 doubles the recipe. */
                factor?: number;
                /** @description Turn cups, pounds, inches and °F metric. */
                metric?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Walkthrough"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_formats: {
        parameters: {
            query?: {
                /** @description Without any: the whole library. */
                id?: string[] | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExportFormats"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    export_analysis: {
        parameters: {
            query?: {
                format?: "json" | "csv" | "vtt" | "srt" | "youtube" | "video" | "card" | "markdown" | "markdown-zip" | "recipe" | "label-studio" | "elan" | "collection" | "vectors" | "pgn";
                /** @description For formats that hold one level: steps, or actions. */
                level?: "high" | "low";
                /** @description For a collection: give as truth even trees that nobody corrected. */
                checked?: boolean;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": unknown;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    export_analyses: {
        parameters: {
            query?: {
                /** @description Without any: all that the format suits. */
                id?: string[] | null;
                format?: "json" | "csv" | "vtt" | "srt" | "youtube" | "video" | "card" | "markdown" | "markdown-zip" | "recipe" | "label-studio" | "elan" | "collection" | "vectors" | "pgn";
                /** @description For formats that hold one level: steps, or actions. */
                level?: "high" | "low";
                /** @description For a collection: give as truth even trees that nobody corrected. */
                checked?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": unknown;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    search: {
        parameters: {
            query: {
                q: string;
                /** @description Search only this analysis. */
                analysis?: string | null;
                /** @description The most items in a page. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hits"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    similar_concepts: {
        parameters: {
            query?: {
                /** @description The most items in a page. */
                limit?: number;
            };
            header?: never;
            path: {
                concept_id: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hits"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_similarity: {
        parameters: {
            query?: {
                size?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SelfSimilarity"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_concept_types: {
        parameters: {
            query?: {
                kind?: ("video" | "chess") | null;
                level?: ("high" | "low") | null;
                /** @description 2 shows what recurs. */
                min_analyses?: number;
                /** @description Words that its name must have. */
                q?: string;
                /** @description The most items in a page. */
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConceptTypes"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_concept_type: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                checkpoint: string;
                concept_type: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConceptTypeInContext"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    rename_concept_type: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                checkpoint: string;
                concept_type: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TypeName"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConceptType"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    unname_concept_type: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                checkpoint: string;
                concept_type: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_occurrences: {
        parameters: {
            query?: {
                /** @description The most items in a page. */
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                checkpoint: string;
                concept_type: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Clips"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_members: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                checkpoint: string;
                concept_type: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Members"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    draw_videos: {
        parameters: {
            query?: {
                checkpoint?: string;
                /** @description Draw what is around this one. */
                concept_type?: string | null;
                /** @description The most concepts in the bottom row. */
                width?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TypePicture"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    draw_chess: {
        parameters: {
            query?: {
                /** @description The most concepts in the bottom row. */
                width?: number;
                offset?: number;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
                /** @description A whole name. */
                opening?: string | null;
                /** @description In SAN with spaces, up to a group's last move. */
                moves?: string | null;
                /** @description The group's first, from 0. */
                start?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChessPicture"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_openings: {
        parameters: {
            query?: {
                /** @description Words that it must have. */
                name?: string;
                /** @description The most items in a page. */
                limit?: number;
                offset?: number;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChessConceptPage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    read_chess_concept: {
        parameters: {
            query?: {
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
                /** @description A whole name. */
                opening?: string | null;
                /** @description In SAN with spaces, up to a group's last move. */
                moves?: string | null;
                /** @description The group's first, from 0. */
                start?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChessConceptInContext"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_games_of_concept: {
        parameters: {
            query?: {
                /** @description The most items in a page. */
                limit?: number;
                offset?: number;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
                /** @description A whole name. */
                opening?: string | null;
                /** @description In SAN with spaces, up to a group's last move. */
                moves?: string | null;
                /** @description The group's first, from 0. */
                start?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GamesOfConcept"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_teachings: {
        parameters: {
            query?: {
                /** @description The most items in a page. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Teachings"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    create_teaching: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TeachingRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_teaching: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Teaching"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    delete_teaching: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    cancel_teaching: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Teaching"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_comparison: {
        parameters: {
            query: {
                id: string[];
                /** @description Leave out what cannot be compared, such as a deleted video. */
                partial?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Comparison"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    export_comparison: {
        parameters: {
            query: {
                id: string[];
                /** @description Leave out what cannot be compared, such as a deleted video. */
                partial?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_games: {
        parameters: {
            query?: {
                order?: "game" | "newest" | "oldest";
                /** @description A page's `next_cursor`. */
                cursor?: string | null;
                /** @description The most items in a page. */
                limit?: number;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GamePage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    read_game: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                game: number;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameAnalysis"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    export_game: {
        parameters: {
            query?: {
                format?: "csv" | "pgn";
            };
            header?: never;
            path: {
                game: number;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/x-chess-pgn": unknown;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_all_games: {
        parameters: {
            query?: {
                order?: "game" | "newest" | "oldest";
                /** @description A page's `next_cursor`. */
                cursor?: string | null;
                /** @description The most items in a page. */
                limit?: number;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GamePage"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    read_opening_tree: {
        parameters: {
            query?: {
                order?: "games" | "lowest_score" | "highest_score" | "losses" | "points_lost" | "name";
                /** @description Leave out smaller branches. */
                min_games?: number;
                /** @description With `player` and no `colour`: a branch for each colour. By default, in the orders that rank by results. */
                by_colour?: boolean | null;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OpeningTree"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    read_position: {
        parameters: {
            query?: {
                /** @description A position. */
                fen?: string;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PositionReport"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_mistakes: {
        parameters: {
            query?: {
                /** @description How often a position must recur. */
                min_games?: number;
                /** @description How many to pass over. */
                offset?: number;
                /** @description The most items in a page. */
                limit?: number;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Mistakes"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    export_all_games: {
        parameters: {
            query?: {
                format?: "csv" | "pgn";
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
                /** @description Words that must all occur. */
                q?: string;
                /** @description A whole name, or one person's several. */
                player?: string[] | null;
                /** @description The side that `player` had. */
                colour?: ("white" | "black") | null;
                /** @description The first day. */
                since?: string | null;
                /** @description The last day. */
                until?: string | null;
                /** @description For `player`, or else `colour`, or else White. */
                outcome?: ("win" | "draw" | "loss" | "unfinished") | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                family?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                variation?: string | null;
                /** @description A branch's `name` in the tree. Empty: the games without one. */
                line?: string | null;
                /** @description Games with a bad move. */
                with_error?: boolean | null;
                /** @description Any of these. */
                time_control?: ("bullet" | "blitz" | "rapid" | "classical" | "correspondence")[] | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                min_rating?: number | null;
                /** @description The opponent's; with no `player` or `colour`, the mean. */
                max_rating?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "application/x-chess-pgn": unknown;
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_players: {
        parameters: {
            query?: {
                /** @description Words that must all occur. */
                q?: string;
                /** @description The most items in a page. */
                limit?: number;
                /** @description Uploads to merge; by default, all. */
                analysis?: string[] | null;
                /** @description Count every copy of a game. */
                repeats?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Players"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    label_game: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Moves"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameAnalysis"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_reviews: {
        parameters: {
            query?: {
                /** @description The most items in a page. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reviews"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    create_review: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_review: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    cancel_review: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    read_evaluations: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                game: number;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Evaluations"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    judge_move: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TriedMove"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verdict"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Conflict */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    list_imports: {
        parameters: {
            query?: {
                /** @description The most items in a page. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Imports"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    create_import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_import: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    cancel_import: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Import"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_checkpoints: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_CheckpointEntry_"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Forbidden */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Not Found */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Request Entity Too Large */
            413: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    get_readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            /** @description Service Unavailable */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
    get_metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": unknown;
                };
            };
            /** @description Unauthorized */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
            /** @description Too Many Requests */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDetails"];
                };
            };
        };
    };
}
